;;; list_emacs.el --- Open several files in turn, and print what is flagged in each  -*- lexical-binding: t -*-

(while command-line-args-left
  (find-file (pop command-line-args-left))
  ;; In batch mode no command loop runs the hook that `eglot-ensure' waits for, and no window starts Flymake.
  (run-hooks 'post-command-hook)
  (with-timeout (60 (error "No diagnostic in %s" (buffer-name)))
    (while (not (and (eglot-managed-p) (progn (flymake-start) (flymake-diagnostics))))
      (accept-process-output nil 0.05)))
  (dolist (flagged (flymake-diagnostics))
    (princ (concat (buffer-substring (flymake-diagnostic-beg flagged) (flymake-diagnostic-end flagged)) "\n"))))
