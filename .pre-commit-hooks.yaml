- id: jsoup-nb
  name: jsoup-nb check
  description: Find mistakes in HTML and its templates. Add --fix to args to write the safe fixes.
  entry: jsoup-nb check --force-exclude
  language: python
  files: \.(x?html?|jinja2?|j2|djhtml|twig|njk|liquid|erb|ejs|hbs|handlebars|mustache|gohtml)$
  exclude: \.(atom|conf|css|csv|js|json|md|py|rb|rss|sh|sql|svg|text|toml|txt|xml|ya?ml)\.\w+$
  require_serial: true # it uses all cores itself
