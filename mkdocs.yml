site_name: ocr-omission
site_author: the ocr-omission project
# The site's address, with its sub-path if it has one. Set it here or in SITE_URL.
site_url: !ENV [SITE_URL, "https://ocr-omission.example/"]
# Where the project can be cloned. Set it here or in REPO_URL; until then no page names it.
repo_url: ""

strict: true
validation:
  links:
    anchors: warn
    unrecognized_links: warn
exclude_docs: /dev/
watch: [content]

# A page's `nav` front matter names it in the header.
nav:
  - index.md
  - filings.md
  - parsers.md
  - tables.md
  - replication.md
  - check.md
  - accuracy.md
  - method.md
  - data.md

theme:
  name: material  # ocr-omission-publish lays our templates and styles over it
  font: false  # system fonts, and so no request to a third party
  features: [content.code.copy]
  palette:
    - {media: "(prefers-color-scheme)", primary: custom, accent: custom}
    - {media: "(prefers-color-scheme: dark)", scheme: slate}
    - {media: "(prefers-color-scheme: light)", scheme: default}

plugins:
  - i18n:
      languages:
        - {locale: zh, name: 中文, default: true}
        - {locale: en, name: English}
  - ocr-omission
  - ocr-omission-publish

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - footnotes
  - md_in_html
  - smarty: {smart_dashes: false}
  - tables
  - toc: {toc_depth: 2}
  - pymdownx.highlight
  - pymdownx.superfences
