# What is particular to each exporter. ?read_judgments lists the recipes.

import_id <- "^[{]['\"]ImportId['\"]"

# What SurveyMonkey writes under a question that has a single column.
single_answers <- c("Response", "Open-Ended Response")

#' Recipes for headers
#'
#' Both functions of a recipe take a character matrix of two or more rows, from
#' the header down. `mark` says whether this exporter wrote them. `read` gives
#' the columns' `names`, any question `labels`, the header's `n_rows`, and any
#' `codes` for no answer.
#' @noRd
header_recipes <- list(
  # Names, question text and import ids. Excel and older exports have no ids.
  qualtrics = list(
    mark = function(rows) {
      own <- "(?i)^(response ?id|start ?date|recorded ?date)$"
      named <- grepl(own, rows[1, ], perl = TRUE) | rows[1, ] == "V1"
      any(grepl(import_id, utils::head(rows, 3))) ||
        any(named & grepl(own, rows[2, ], perl = TRUE))
    },
    read = function(rows) {
      third <- nrow(rows) > 2 && any(grepl(import_id, rows[3, ]))
      labels <- replace(rows[2, ], grepl(import_id, rows[2, ]), "")
      list(names = rows[1, ], labels = labels, n_rows = 2L + third)
    }
  ),
  # A question stands above the first of its items, and the second row is empty
  # under the respondent's id.
  surveymonkey = list(
    mark = function(rows) {
      id <- match(TRUE, rows[1, ] != "")
      spanned <- rows[1, ] == "" & colSums(rows != "") > 0 & col(rows)[1, ] > id
      items <- any(spanned) && all(rows[2, spanned] != "")
      own <- grepl("^respondent[ _]?id$", rows[1, id], ignore.case = TRUE)
      sum(rows[1, ] != "") > 1 && rows[2, id] == "" &&
        (items || any(rows[2, ] %in% single_answers)) &&
        (own || !looks_like_data(rows[-1, , drop = FALSE]))
    },
    read = function(rows) {
      questions <- rows[1, ]
      asked <- c("", questions[questions != ""])[cumsum(questions != "") + 1]
      item <- !rows[2, ] %in% c("", single_answers)
      list(
        names = ifelse(item, rows[2, ], questions), n_rows = 2L,
        labels = ifelse(item & asked != "", paste(asked, "-", rows[2, ]), "")
      )
    }
  ),
  # SoSci Survey may add a row of labels. Its valid answers are above 0.
  sosci = list(
    mark = function(rows) all(c("CASE", "QUESTNNR") %in% rows[1, ]),
    read = function(rows) {
      labelled <- !any(grepl("[0-9]", rows[2, rows[1, ] == "CASE"]))
      list(
        names = rows[1, ], labels = if (labelled) rows[2, ],
        n_rows = 1L + labelled, codes = c(-1:-3, -8, -9)
      )
    }
  ),
  # E-DataAid's "E-Prime text" has three rows of types above the names.
  eprime = list(
    mark = function(rows) {
      nrow(rows) > 3 && all(rows[1, ] %in% c("STRING", "INTEGER", "FLOAT", ""))
    },
    read = function(rows) list(names = rows[min(4, nrow(rows)), ], n_rows = 4L)
  )
)

# The name of the header recipe that applies to these rows, or NULL.
choose_recipe <- function(rows, recipe) {
  if (recipe %in% names(header_recipes)) {
    return(recipe)
  }
  if (recipe != "none") {
    Find(\(name) header_recipes[[name]]$mark(rows), names(header_recipes))
  }
}

#' Recipes that make new rows, from a list of columns to another
#' @noRd
row_recipes <- list(
  # jsPsych saves a page's answers as one JSON object: in `response`, or up to
  # version 6 in `responses`.
  jspsych_survey = function(columns, path, call) {
    held <- intersect(c("response", "responses"), names(columns))
    is_page <- function(text) grepl("^[{]\"", text)
    text <- Reduce(function(a, b) ifelse(is_page(b), b, a), columns[held])
    page <- which(is_page(text))
    if (length(page) == 0) {
      warn_judgr("no_page", "{.file {path}} holds no survey page.")
      return(columns)
    }
    of_page <- function(name) as.character(columns[[name]])[page]
    answers <- as.list(text)
    answers[page] <- read_with(Map(
      answers_as_shown, text[page], of_page("trial_type"),
      of_page("question_order")
    ), path, call)
    columns <- lapply(columns, rep, lengths(answers))
    columns[union("response", held)] <- list(unname(unlist(answers)))
    c(columns, list(question = rlang::names2(unlist(answers))))
  },
  raters_in_columns = function(columns, path, call) {
    n <- length(columns[[1]])
    raters <- columns[-1]
    list(
      participant = rep(names(raters), each = n),
      trial = rep(seq_len(n), length(raters)),
      stimulus = rep(piece_text(columns[[1]]), length(raters)),
      rating = unlist(lapply(raters, piece_text), use.names = FALSE)
    )
  }
)

# The Likert plugin writes its answers as they were shown, and the other three
# as they were defined. But JavaScript sorts any whole numbers to the front.
answers_as_shown <- function(page, plugin, order) {
  answers <- json_cells(parse_json(page))
  numbered <- grepl("^(0|[1-9][0-9]*)$", names(answers))
  order <- as.integer(regmatches(order, gregexpr("[0-9]+", order))[[1]]) + 1L
  if (length(order) == 0 || !any(numbered, grepl("multi|text", plugin))) {
    return(answers)
  }
  if (length(unique(numbered)) > 1 || !setequal(order, seq_along(answers))) {
    abort_judgr("order", "The order of the questions {.val {names(answers)}}
      cannot be told from {.field question_order}.", call = NULL)
  }
  answers[order]
}

# Logs that are no table, by what their programs write at the top.
refuse_logs <- function(start, path, call) {
  if (startsWith(start, "*** Header Start ***")) {
    abort_judgr("file", c(
      "{.file {path}} is an E-Prime log, not a table.",
      i = "Join the data files in E-Merge, and export the result from E-DataAid
           as text for Excel."
    ), call = call)
  }
  if (grepl("^(#.*\n)+# Columns below this comment", start, perl = TRUE)) {
    abort_judgr("file", c(
      "{.file {path}} holds PCIbex or Ibex results, whose columns are named in
       comments and can change from row to row.",
      i = "Read it with {.code read.pcibex()} from PCIbex's documentation, and
           fit that data frame, or save it as CSV."
    ), call = call)
  }
}
