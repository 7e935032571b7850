"""The crawler: schedule, download, extract, pipeline. Its public names are gathered in `jsoup_nb.crawl`."""
