# Zensical's settings. `make site` builds the manual into the site, and `python -m scripts.site.manual` builds it alone.
site_name: jsoup_nb
site_description: Shows why this markup became this tree

theme:
  font: false # it would come from another host
  icon:
    logo: material/file-tree
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default }
    - { media: "(prefers-color-scheme: dark)", scheme: slate }

markdown_extensions:
  - scripts.site.api_reference:Docstrings
  - tables
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } } # as on GitHub

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            extensions: [scripts.site.api_reference:Options]
            docstring_style: null
            filters: ["!^_"]
            merge_init_into_class: true
            show_bases: false # most are not public; api_reference.py names those that are
            show_root_full_path: false
            show_root_heading: true
            show_source: false
            show_attribute_values: false

nav:
  - index.md
  - Guides:
      - explore-a-page.md
      - fetch-and-crawl.md
      - teaching.md
      - debug-markup.md
      - find-the-template.md
  - Pages and data:
      - Parsing: parsing.md
      - tree.md
      - selectors.md
      - exploring.md
      - extracting.md
      - cleaning.md
      - fetching.md
      - crawling.md
  - Watching the parser:
      - stepper.md
      - drawings.md
      - Why: why.md
      - comparing.md
  - Finding mistakes:
      - diagnosis.md
      - templates.md
      - projects.md
      - command-line.md
      - findings.md
      - codes.md
  - Teaching:
      - exercises.md
      - widgets.md
      - site.md
  - API:
      - Functions: api/functions.md # scripts/site/api_reference.py makes these three
      - Classes: api/classes.md
      - The crawler: api/crawl.md
      - names.md
  - About:
      - figures.md
      - architecture.md
