;;; hocak.el --- Hoocąk spell checking through Eglot  -*- lexical-binding: t; coding: utf-8 -*-

;;; Commentary:

;; For Emacs 29 or later.  In your init file: (load "/path/to/hocak.el")
;; Settings take the keys of hocak.toml, for example:
;;   (setq-default eglot-workspace-configuration '(:hocak (:strictness "strict")))

;;; Code:

(defvar eglot-server-programs)
(declare-function eglot-completion-at-point "eglot")

(define-derived-mode hocak-fieldwork-mode nxml-mode "Fieldwork"
  "Major mode for ELAN, LIFT and flextext files, so that other XML is left alone.")

(defvar hocak-modes
  '(text-mode markdown-mode gfm-mode latex-mode LaTeX-mode plain-tex-mode html-mode mhtml-mode hocak-fieldwork-mode)
  "The major modes to check.
Eglot runs one server in a buffer, so remove a mode that needs another.")

(defun hocak-ensure ()
  "Start Eglot if the major mode is one of `hocak-modes' itself."
  (when (and buffer-file-name (memq major-mode hocak-modes))
    (eglot-ensure)))

(defun hocak-unless-empty (complete)
  "Call COMPLETE, Eglot's completion, and give way to the mode's own if it has nothing."
  (let ((found (funcall complete)))
    (when (or (not (memq major-mode hocak-modes)) (and found (all-completions "" (nth 2 found))))
      found)))

;; The server tells these from plain text by their suffixes.  A mode that you have for one of them still wins.
(add-to-list 'auto-mode-alist '("\\.\\(sfm\\|mdf\\|tbt\\|srt\\|vtt\\|md\\)\\'" . text-mode) t)
(add-to-list 'auto-mode-alist '("\\.\\(eaf\\|lift\\|flextext\\)\\'" . hocak-fieldwork-mode))

(with-eval-after-load 'eglot
  (advice-add #'eglot-completion-at-point :around #'hocak-unless-empty)
  ;; Eglot takes the first entry that a mode derives from, and YAML's own must come before `text-mode'.
  (let ((modes (remq 'text-mode hocak-modes)))
    ;; In Emacs 29 a server has one language id for all its files, so there each mode needs its own.
    (dolist (group (if (< emacs-major-version 30) modes (list modes)))
      (add-to-list 'eglot-server-programs (list group "hocak-lsp"))))
  (add-to-list 'eglot-server-programs '(text-mode "hocak-lsp") t))

(add-hook 'text-mode-hook #'hocak-ensure)

(provide 'hocak)
;;; hocak.el ends here
