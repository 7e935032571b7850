"""An element's text: by jsoup's rules, and as a browser shows it."""
