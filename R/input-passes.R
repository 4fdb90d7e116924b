#' Split an argument into one selection for each pass
#'
#' @param data Tibble.
#' @param selection Quosure: `list(...)`, a variable that holds a list, or the
#'   selection for all the passes together.
#' @return List of quosures.
#' @noRd
pass_selections <- function(data, selection) {
  held <- held_value(data, selection)
  parts <- if (rlang::quo_is_call(selection, "list")) {
    rlang::call_args(selection)
  } else if (is.list(held)) {
    held
  }
  if (length(parts) == 0) {
    return(list(selection))
  }
  lapply(unname(parts), rlang::as_quosure, rlang::quo_get_env(selection))
}

# Columns as from `find_columns()`, or else an unnamed vector of items' names.
find_order <- function(selection, data, call) {
  tryCatch(
    find_columns(data, selection, "order", call),
    judgr_error_column = function(cause) {
      stated <- tryCatch(rlang::eval_tidy(selection), error = function(e) NULL)
      if (is.factor(stated)) stated <- as.character(stated)
      is_names <- is.character(stated) && length(stated) > 1 && !anyNA(stated)
      if (!is_names) rlang::cnd_signal(cause)
      clean_text(unname(stated))
    }
  )
}

#' Pair each pass's item columns with its display order
#'
#' @param people List from `read_people()`.
#' @param items,orders Lists of columns: one element for each pass, or one for
#'   all.
#' @param call Environment of the function that the user called.
#' @return List: `items`, the columns of each pass; and `shown`, for each a data
#'   frame from `read_display()`.
#' @noRd
recorded_passes <- function(people, items, orders, call) {
  if (length(orders) == 1) orders <- display_passes(people$data, orders[[1]])
  shown <- lapply(orders, read_display, people = people, call = call)
  columns <- unlist(items)
  stems <- vapply(orders, function(x) question_stem(x[[1]]), character(1))
  pass <- if (!anyDuplicated(stems)) match(question_stem(columns), stems)
  if (length(orders) > 1 && (is.null(pass) || anyNA(pass))) {
    pass <- if (length(items) == 1) {
      listed_pass(people$data, columns, shown, call) %||%
        question_pass(people$data, columns, orders)
    } else if (length(items) == length(orders)) {
      part_of(columns, items)
    }
  }
  if (length(orders) == 1) pass <- rep(1L, length(columns))
  if (!setequal(pass, seq_along(orders))) abort_passes(length(orders), call)
  if (length(orders) > 1) warn_block_order(people$data)
  list(items = unname(split(columns, pass)), shown = shown)
}

# Each column's pass, if exactly one of the orders mentions it.
listed_pass <- function(data, columns, shown, call) {
  listed <- lapply(shown, function(own) {
    at <- match_entries(label_text(unique(own$item)), data, columns, call)
    unique(at[!is.na(at)])
  })
  pass <- part_of(seq_along(columns), listed)
  if (!anyDuplicated(unlist(listed)) && !anyNA(pass)) pass
}

# Which element of the list `parts` holds each of `x`?
part_of <- function(x, parts) {
  rep(seq_along(parts), lengths(parts))[match(x, unlist(parts))]
}

# As many questions as orders go together in turn.
question_pass <- function(data, columns, orders) {
  questions <- question_passes(data, columns)
  if (length(questions) == length(orders)) {
    inform_judgr("passes", "Paired the orders {.val {sapply(orders, `[[`, 1)}}
      with the questions that start at {.val {sapply(questions, `[[`, 1)}}.")
    part_of(columns, questions)
  }
}

abort_passes <- function(n_orders, call) {
  abort_judgr("order", c(
    "Can't tell which columns of {.arg items} belong to each of the {n_orders}
     orders.",
    i = "Give a selection for each pass, as in
         {.code items = list(a_1:c_1, a_2:c_2)}."
  ), call = call)
}

warn_block_order <- function(data) {
  flow <- grep("^FL_[0-9]+_DO", names(data), ignore.case = TRUE, value = TRUE)
  if (length(flow) > 0) {
    warn_judgr("block_order", c(
      "Column {.val {flow[[1]]}} shows that some blocks came in a random
       order.",
      i = "Everyone was taken to have had the passes in the order given. If they
           did not, convert each group of participants separately."
    ))
  }
}

#' Passes in an order that the user states, the same for everyone
#'
#' @param orders List of character vectors, of columns or of items' names.
#' @inheritParams recorded_passes
#' @inherit recorded_passes return
#' @noRd
stated_passes <- function(people, items, orders, call) {
  if (length(items) == 1) items <- question_passes(people$data, items[[1]])
  sets <- items
  entries <- unname(unlist(orders))
  if (all(entries %in% unlist(items))) {
    items <- list(unlist(items))
    orders <- list(entries)
  } else if (length(entries) == sum(lengths(items))) {
    orders <- split(entries, rep(seq_along(items), lengths(items)))
  } else if (length(orders) == 1) {
    orders <- rep(orders, length(items))
  } else if (length(orders) != length(items)) {
    abort_passes(length(orders), call)
  }
  n_people <- length(people$who)
  shown <- lapply(orders, function(own) {
    vctrs::data_frame(
      cell = rep(seq_len(n_people), each = length(own)),
      item = rep(unname(own), n_people),
      position = rep(seq_along(own), n_people)
    )
  })
  list(items = items, shown = shown, sets = sets)
}

# Columns of several questions, each with its own items, are several passes.
question_passes <- function(data, columns) {
  passes <- split_by_question(columns)
  asked <- !anyNA(column_questions(data, columns)) ||
    all(grepl(bracketed, columns, perl = TRUE))
  if (asked && all(lengths(passes) > 1)) passes else list(columns)
}

#' Name the stimuli so that those of different passes can be recognised
#'
#' @param sets List of columns, an element for each pass.
#' @inheritParams pass_selections
#' @return Character vector, named by column.
#' @noRd
stimulus_names <- function(data, sets) {
  sets <- unlist(lapply(sets, question_passes, data = data), recursive = FALSE)
  names <- lapply(sets, item_names, data = data)
  columns <- unname(unlist(sets))
  short <- unlist(lapply(names, short_names))
  names <- unlist(names)
  again <- anyDuplicated(short)
  if (length(sets) > 1 && !anyDuplicated(names) && again > 0 &&
        all(names == columns)) {
    inform_judgr("passes", "Took columns such as
      {.val {columns[short == short[[again]]]}} to rate the same stimulus. If
      they do not, name the items as you select them.")
    names <- short
  }
  rlang::set_names(names, columns)
}
