- id: hocak-check
  name: Check Hoocąk spelling
  entry: hocak-lsp check
  language: python
  files: (?i)\.(txt|text|md|markdown|mdown|mkd|mdx|rmd|qmd|tex|ltx|latex|html|htm|xhtml|sfm|mdf|tbt|usfm|srt|vtt|eaf|lift|flextext)$
  # One process checks many files sooner than several processes start.
  require_serial: true

- id: hocak-fix
  name: Apply confident Hoocąk spelling fixes
  entry: hocak-lsp fix --write
  language: python
  files: (?i)\.(txt|text|md|markdown|mdown|mkd|mdx|rmd|qmd|tex|ltx|latex|html|htm|xhtml|sfm|mdf|tbt|usfm|srt|vtt|eaf|lift|flextext)$
  require_serial: true
