# What judgr's report templates share. Reports that users have drafted source
# this file, so the functions that it loads are part of the interface.

# Messages and warnings go to the console. The limits of a fit are in its prose.
to_console <- if (utils::packageVersion("knitr") >= "1.42") NA else FALSE
knitr::opts_chunk$set(
  echo = FALSE, results = "asis", message = to_console, warning = to_console,
  comment = "", fig.width = 6, fig.height = 3.2, dpi = 200, fig.cap = ""
)

for (part in c("data", "rules", "apa", "ratings")) {
  source(local = environment(), system.file(
    "rmarkdown", paste0("report-", part, ".R"), package = "judgr"
  ))
}
