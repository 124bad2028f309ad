;;; drive_emacs.el --- Fix the first error in a file, complete a word, and type some keys  -*- lexical-binding: t -*-

(defun hocak-test-wait (what condition)
  (with-timeout (60 (error "No %s" what))
    (while (not (funcall condition))
      (accept-process-output nil 0.05))))

(find-file (pop command-line-args-left))
;; In batch mode no command loop runs the hook that `eglot-ensure' waits for, and no window starts Flymake.
(run-hooks 'post-command-hook)
(hocak-test-wait "server" #'eglot-managed-p)
(hocak-test-wait "diagnostic" (lambda () (flymake-start) (flymake-diagnostics)))

(let* ((flagged (car (flymake-diagnostics)))
       (fixes (eglot-code-actions (flymake-diagnostic-beg flagged) (flymake-diagnostic-end flagged) "quickfix")))
  (eglot-execute (eglot-current-server) (car fixes)))

(goto-char (point-max))
(insert "waaks")
(completion-at-point)
(when (get-buffer-window "*Completions*")
  (save-current-buffer
    (switch-to-completions)
    (first-completion)
    (choose-completion)))

(when (derived-mode-p 'latex-mode)
  (let ((start (point)))
    (insert "\n\\begin{enumer")
    (completion-at-point)
    (unless (string-search "enumerate" (delete-and-extract-region start (point-max)))
      (error "The mode's own completion is gone"))))

;; Each mode has its own idea of Tab. What matters is that it is the same with Eglot as without.
(defun hocak-test-type ()
  (let ((start (point)))
    (switch-to-buffer (current-buffer))
    (execute-kbd-macro (string-replace "\n" "\r" (concat "\n" (getenv "KEYS"))))
    (delete-and-extract-region start (point-max))))
(let ((with-eglot (hocak-test-type)))
  (eglot-shutdown-all)
  (unless (equal with-eglot (hocak-test-type))
    (error "Typing gave %S" with-eglot)))

(save-buffer)
