# The most lags that any model takes; MAX_LAGS in src/r_series.h.
max_lags <- 100L

#' Find the columns of a rating study
#' @inherit role_columns params return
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
  # In new data, the fit has already settled which roles are in use.
  if (data_arg != "data") if_null <- NULL
  role_columns(data, selections, if_null, data_arg, call)
}

#' Refuse ratings outside the `range` or, without one, any that are plain codes
#' @param trials List from `new_trials()`.
#' @param range Two numbers, or `NULL`.
#' @param known Double vector of ratings that are taken to be real.
#' @inheritParams column_numbers
#' @noRd
check_on_scale <- function(trials, range, column, call, known = NULL) {
  by_row <- order(trials$row)
  x <- trials$rating[by_row]
  refuse <- function(codes, ...) {
    refuse_codes(
      x, codes, column, trials$participants[trials$person[by_row]],
      "fit with a `range` that includes it.", call, codes, ...
    )
  }
  if (is.null(range)) {
    return(refuse(setdiff(plain_codes(c(known, trials$rating)), known)))
  }
  refuse(
    utils::head(unique(x[which(x < range[[1]] | x > range[[2]])])),
    class = "range", rule = paste("must be from", range[[1]], "to", range[[2]])
  )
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
  runs <- read("run", column_labels, hint = "If the rows are in the order of
    presentation, `trial = NULL` needs no `run`.")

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
  text <- as.character(labels)
  numbers <- abs(text_numbers(sub("^[^0-9-]*", "", text)))
  one_stem <- length(unique(sub("[0-9.-]+$", "", text))) == 1
  numbered <- all(one_stem, !is.na(numbers), !duplicated(numbers))
  # factor() sorts its levels as text, which puts "run 10" before "run 2".
  missorted <- is.factor(labels) && numbered && !is.unsorted(text) &&
    is.unsorted(numbers)
  if (missorted || is.character(labels) && !numbered) {
    abort_judgr("run_order", c(
      "Trial numbers restart in each run, and the labels {.val {labels}} in
       column {.val {column}} do not say which run came first.",
      i = "Number the runs, make the column a factor with its levels in order,
           or number each participant's trials straight through."
    ), call = call)
  }
  if (is.character(labels)) numbers[runs$index] else runs$index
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
      "If one person's numbers restart in each block, use {.code trial = NULL}
       for rows in the order of presentation, or name the blocks as {.arg run}."
    },
    i = "If different people share an id, as when each group is numbered from 1,
         give each their own, as with {.code paste(group, id)}.",
    i = "If a trial has several rows, keep the one with the rating."
  ), call = call)
}
