# Knits each R Markdown template to HTML, twice, and to Word, with its defaults
# and with awkward labels: Rscript .ci/templates.R <folder for the output>
library(judgr)
folder <- commandArgs(trailingOnly = TRUE)[[1]]
dir.create(folder, showWarnings = FALSE)

# Returns the path of the document. Each knit has an R process to itself.
knit <- function(template, name, format, params = NULL) {
  draft <- file.path(folder, paste0(template, "-", name, ".Rmd"))
  rmarkdown::draft(draft, template, "judgr", edit = FALSE)
  callr::r(function(...) rmarkdown::render(..., quiet = TRUE), list(
    draft, format,
    params = params
  ))
}

as_text <- function(document) {
  file <- tempfile()
  rmarkdown::pandoc_convert(
    normalizePath(document), "plain",
    output = file, options = "--wrap=none"
  )
  readLines(file)
}

awkward <- c("*a*", "<b>", "$5 or $6", "{x}")
as_file <- function(data) {
  file <- tempfile(fileext = ".csv")
  utils::write.csv(data, file, row.names = FALSE)
  file
}
relabelled <- function(data, column) {
  labels <- factor(data[[column]])
  levels(labels)[seq_along(awkward)] <- awkward
  data[[column]] <- labels
  list(file = as_file(data))
}
set.seed(1)
one_task <- sim_events[sim_events$task == sim_events$task[[1]], ]
own_data <- list(
  ratings = relabelled(sim_morality, "stimulus"),
  norming = relabelled(subset(sim_morality, pass == 1), "stimulus"),
  orderings = relabelled(one_task, "item"),
  serial = c(
    relabelled(serial_simulate(6, 200), "participant"), list(period = 180)
  ),
  choices = list(file = as_file(within(choices_simulate(8), {
    left <- c(awkward, 5:8)[left]
    right <- c(awkward, 5:8)[right]
    chosen <- c(awkward, 5:8)[chosen]
  })))
)

for (template in names(own_data)) {
  first <- as_text(knit(template, "first", "html_document"))
  second <- as_text(knit(template, "second", "html_document"))
  stopifnot(length(first) > 50, identical(first, second))
  for (format in c("html_document", "word_document")) {
    text <- as_text(knit(template, format, format, own_data[[template]]))
    for (label in awkward) stopifnot(any(grepl(label, text, fixed = TRUE)))
  }
}

# An experiment, with awkward levels and two people excluded.
trials <- i3_simulate(20, 2, 16, condition = "within", effect = 1)
trials$kind <- awkward[1 + 2 * (trials$pass == 1) + trials$participant %% 2]
trials$rating <- trials$rating + (trials$kind == "<b>")
word <- knit("ratings", "experiment", "word_document", list(
  file = as_file(trials), conditions = "condition + kind",
  exclude = "participant <= 2", validate = TRUE, shuffles = 3
))
text <- as_text(word)
for (part in c(awkward, "excluded 2 participants", "Comparisons of Pairs")) {
  stopifnot(any(grepl(part, text, fixed = TRUE)))
}
styles <- utils::unzip(word, "word/styles.xml", exdir = tempfile())
stopifnot(any(grepl("Times New Roman", readLines(styles, warn = FALSE))))

orderings <- function(name, ...) {
  as_text(knit("orderings", name, "html_document", list(...)))
}
says <- function(text, pattern) sum(grepl(pattern, text, ignore.case = TRUE))

recalls <- data.frame(said = c("a;b;a;c", "a;x;c;b", "b;c", "a;b;c"))
text <- orderings(
  "recall",
  file = as_file(recalls), participant = "", places = "said",
  unranked = "unknown", items = "a, b, c", repeats = "first",
  truth_file = as_file(data.frame(item = letters[1:3], position = 1:3)),
  times = 2
)
stopifnot(says(text, "1 intrusion.*first mention") == 1)

text <- orderings("preferences", shared_error = 0)
stopifnot(says(text, "accura|witness|\\btru(e|th)|\\babilit") == 0)

set.seed(1)
lists <- do.call(rbind, lapply(1:7, function(task) {
  cbind(mallows_simulate(paste0(letters[1:4], task), 8), task = task)
}))
studied <- as_file(unique(lists[c("task", "item", "truth")]))
text <- orderings(
  "tasks",
  file = as_file(lists), task = "task", items = studied, truth_file = studied
)
stopifnot(says(text, "^Table [0-9]$") == 1, says(text, "^Figure [0-9]$") == 1)
cat("the templates knit to HTML and Word\n")
