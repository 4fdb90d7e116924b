# The most lags that any model takes; MAX_LAGS in src/r_series.h.
max_lags <- 100L

#' Find the columns of a rating study
#'
#' @param data Tibble.
#' @param selections List of quosures or strings, named by role.
#' @param data_arg String: the name of the data frame's argument.
#' @param call Environment of the function that the user called.
#' @return List of column names by role, with `NULL` for a role not in use.
#' @noRd
rating_columns <- function(data, selections, data_arg = "data",
                           call = caller_env()) {
  if_null <- list(
    participant = "all the ratings are one person's",
    stimulus = "all the ratings are of one stimulus",
    trial = paste(
      "the rows are in the order of presentation. If that was not recorded,",
      "add `h = 0`"
    ),
    run = "there were no breaks", dimension = "there is one rating scale"
  )
  columns <- Map(function(selection, role) {
    # In new data, the fit has already settled which roles are in use.
    meaning <- if (data_arg == "data") if_null[[role]]
    if (!is.null(selection)) {
      find_column(data, selection, role, meaning, data_arg, call)
    }
  }, selections, names(selections))
  used <- unlist(columns)
  shared <- used[used %in% used[duplicated(used)]]
  if (length(shared) > 0) {
    abort_judgr("column", paste(
      "{.arg {names(shared)}} must name different columns,",
      "but {.val {unique(shared)}} is used more than once."
    ), call = call)
  }
  columns
}

check_in_range <- function(trials, range, column, call) {
  by_row <- order(trials$row)
  x <- trials$rating[by_row]
  bad <- !is.na(x) & (x < range[[1]] | x > range[[2]])
  if (any(bad)) {
    rule <- paste("must hold ratings from", range[[1]], "to", range[[2]])
    abort_cells("range", rule, x, bad, column,
      trials$participants[trials$person[by_row]],
      hint = paste0(
        "If that is a code for no answer, read the file with `na = ",
        deparse1(utils::head(unique(x[bad]))), "`, or set it to NA."
      ), call = call
    )
  }
}

#' Check a long data frame of ratings and code it as integers
#'
#' @param data Tibble.
#' @param columns List from `rating_columns()`.
#' @param call Environment of the function that the user called.
#' @return List from `new_trials()`.
#' @noRd
read_trials <- function(data, columns, call = caller_env()) {
  who <- if (!is.null(columns$participant)) data[[columns$participant]]
  alike <- list(labels = 1L, index = rep(1L, nrow(data)))
  people <- if (is.null(who)) {
    alike
  } else {
    column_labels(who, columns$participant, call = call)
  }
  read <- function(role, reader, ...) {
    name <- columns[[role]]
    if (!is.null(name)) reader(data[[name]], name, who, ..., call = call)
  }
  stimuli <- read("stimulus", column_labels) %||% alike
  rating <- read("rating", column_numbers)
  trial <- read("trial", column_numbers, allow_missing = FALSE)
  runs <- rlang::try_fetch(
    read("run", column_labels),
    judgr_error_missing = function(cause) {
      abort_judgr("missing", c(
        "Each trial needs a {.arg run}.",
        i = "If the rows are in the order of presentation, use
             {.code trial = NULL} in its place."
      ), parent = cause, call = call)
    }
  )

  row <- order_trials(people, trial, runs, columns, data, call)
  person <- people$index[row]
  starts <- differs(person)
  if (!is.null(runs)) starts <- starts | differs(runs$index[row])
  runs <- runs %||% alike
  new_trials(
    participants = people$labels, stimuli = stimuli$labels, row = row,
    person = person, stimulus = stimuli$index[row],
    depth = sequence(diff(c(which(starts), length(row) + 1L)), 0L),
    rating = rating[row], runs = runs$labels, run = runs$index[row]
  )
}

# The rows in order of participant, then time.
order_trials <- function(people, trial, runs, columns, data, call) {
  person <- people$index
  if (is.null(trial)) {
    return(order(person))
  }
  row <- order(person, trial)
  again <- !differs(trial[row])
  if (any(again)) again <- again & !differs(person[row])
  if (any(again) && !is.null(runs)) {
    run <- run_sequence(runs, columns$run, call)
    row <- order(person, run, trial)
    again <- !differs(person[row]) & !differs(run[row]) & !differs(trial[row])
  }
  if (any(again)) {
    abort_duplicate_trials(
      row[which(again)[[1]] - 1:0], people, trial, columns, data, call
    )
  }
  row
}

# When trial numbers restart in each run, the runs' labels must order them: a
# factor by its levels, and text by the numbers in it.
run_sequence <- function(runs, column, call) {
  labels <- runs$labels
  if (!is.character(labels) && !is.factor(labels)) {
    return(runs$index)
  }
  text <- as.character(labels)
  numbers <- suppressWarnings(as.double(sub("^[^0-9-]*", "", text)))
  one_stem <- length(unique(sub("[0-9.-]+$", "", text))) == 1
  numbered <- all(one_stem, !is.na(numbers), !duplicated(numbers))
  if (is.factor(labels)) {
    # factor() sorts its levels as text, which puts "run 10" before "run 2".
    if (numbered && is.unsorted(abs(numbers)) && !is.unsorted(text)) {
      inform_judgr("run_order", c(
        "!" = "The levels of column {.val {column}} put the runs in the order
               {.val {text}}, which is not that of their numbers.",
        i = "If that is wrong, reorder the levels or use {.fn as.character}."
      ))
    }
    return(runs$index)
  }
  if (!numbered) {
    abort_judgr("run_order", c(
      "Trial numbers restart in each run, and the labels {.val {labels}} in
       column {.val {column}} do not say which run came first.",
      i = "Number the runs, make the column a factor with its levels in order,
           or number each participant's trials straight through."
    ), call = call)
  }
  abs(numbers)[runs$index]
}

abort_duplicate_trials <- function(rows, people, trial, columns, data, call) {
  abort_judgr("duplicate_trial", c(
    "Each trial number in column {.val {columns$trial}} must occur once per
     participant.",
    x = "Participant {.val {label_text(people$labels[people$index[rows[1]]])}}
         has trial {trial[rows[1]]} in both row {rows[1]} and row {rows[2]}.",
    i = if (all(vctrs::vec_duplicate_detect(data))) {
      "Every row occurs twice, as after a join or reading a file twice. Keep one
       of each, with {.fn unique}."
    } else if ("Event Index" %in% setdiff(names(data), columns$trial)) {
      'Gorilla counts afresh in each display.
       Use {.code trial = "Event Index"}.'
    } else {
      "If numbers restart in each block, use {.code trial = NULL} for rows that
       are in the order of presentation, or name the block column with
       {.arg run}."
    },
    i = "If a trial has several rows, keep the one with the rating."
  ), call = call)
}
