#' Ratings from one row per person
#'
#' Turns a survey export, with a column for each rated item, into one row per
#' trial. The models need to know the order in which each person saw the items.
#' The order of the columns does not tell them, so `order` is required.
#'
#' @section The order:
#' `order` may be any of these:
#'
#' | `order` | What it holds |
#' |---|---|
#' | `Q1_DO` | Each person's items in one cell, with `|`, `;` or `,` between |
#' | `starts_with("Q1_DO_")` | A column per item, with its place |
#' | `shown1:shown6` | A column per place, with the item's name |
#' | `Q1_1:Q1_6` | The item columns, in the order that everyone saw |
#' | `c("Jig", "Hymn")` | The items' names, in the order that everyone saw |
#'
#' Qualtrics writes the first two when you download with *Export viewing order
#' data for randomized surveys* ticked. An order may refer to an item by its
#' name, its column, its question (`Q7` for `Q7_1`) or the end of its column's
#' name (`3` for `Q1_3`). Prefer an export with choice text to one with numbers,
#' which recoding can set at odds with the columns' names.
#'
#' An item that was shown but not rated is a trial with a missing rating. An
#' item that was neither is no trial. A rating with no place in the order is an
#' error.
#'
#' @section Several passes:
#' Give the orders in the sequence in which the passes took place, as in
#' `order = c(Q1_DO, Q2_DO)`. Trials are numbered straight through, and items
#' with the same name are the same stimulus, whatever the question. If the
#' columns' names do not show which pass they belong to, give a selection for
#' each, as in `items = list(tea_1:milk_1, tea_2:milk_2)`. Columns such as
#' `tea_1` and `tea_2`, or `pre.tea` and `post.tea`, are taken to rate one
#' stimulus. Others, such as `a1` and `a2`, need names: `list(c(a = a1), c(a =
#' a2))`.
#'
#' @inheritSection rankings_from_ranks Names of the items
#' @inheritSection rankings_from_orders Limits
#' @param data Data frame or matrix with a row for each person.
#' @param items Columns of ratings, in [tidyselect][tidyselect::language]
#'   syntax, or a `list()` of such selections, one for each pass. Columns used
#'   as `order` or `participant` are left out.
#' @param order Columns with the display order, or a character vector of items;
#'   or a `list()` of those, one for each pass.
#' @param stimuli Columns that name what each of `items` rated, if that differs
#'   between people, as in an MTurk batch. Both must run from first place to
#'   last, and `order` is then `items` again.
#' @inheritParams rankings_from_ranks
#' @return A tibble of `participant`, `trial`, `stimulus` and `rating`, ready
#'   for [i3_fit()] and [i3_mixed()]. Ratings on a scale of words stay text.
#' @seealso `vignette("data-in")`
#' @examples
#' survey <- read_judgments(
#'   system.file("extdata", "qualtrics.csv", package = "judgr")
#' )
#' ratings_from_wide(
#'   survey,
#'   items = starts_with("Q"), order = c(Q1_DO, Q2_DO), participant = ResponseId
#' )
#'
#' # Everyone had the same order
#' tasting <- data.frame(tea = c(4, 6), coffee = c(7, 5), cocoa = c(2, 3))
#' ratings_from_wide(tasting, tea:cocoa, order = c(coffee, tea, cocoa))
#' @export
ratings_from_wide <- function(data, items, order, participant = "participant",
                              ..., na = NULL, stimuli = NULL) {
  call <- rlang::current_env()
  check_no_dots(...)
  defaulted <- missing(participant)
  people <- read_people(data, rlang::enquo(participant), defaulted, na, call)
  items <- if (missing(items)) rlang::quo(NULL) else rlang::enquo(items)
  if (missing(order) || rlang::quo_is_null(rlang::enquo(order))) {
    abort_order_needed(people$data, call)
  }
  passes <- read_passes(people, items, rlang::enquo(order), call)
  columns <- unlist(passes$items)
  ratings <- wide_ratings(people, columns, call)
  stimuli <- wide_stimuli(people, passes, rlang::enquo(stimuli), call)
  trials <- order_ratings(people, passes, !is.na(ratings), call)
  cells <- cbind(trials$cell, trials$item)
  shown <- !is.na(stimuli[cells]) | !is.na(ratings[cells])
  person <- trials$cell[shown]
  check_answered(person, people$who, "trials", call)
  result <- tibble::tibble(
    participant = vctrs::vec_slice(people$who, person),
    trial = sequence(tabulate(person)),
    stimulus = stimuli[cells][shown], rating = ratings[cells][shown]
  )
  inform_trials(result)
  result
}

abort_order_needed <- function(data, call) {
  found <- grep(
    "^(\\S+_DO(_.*)?|DO-\\S+|q[0-9]+_do)$", names(data), value = TRUE
  )
  abort_judgr("no_order", c(
    "{.arg order} must say in which order each person saw the items.",
    i = if (length(found) > 0) "{.arg data} has the orders {.val {found}}.",
    i = "In Qualtrics, export the data again with \"Export viewing order data
         for randomized surveys\" ticked under \"More options\", and pass the
         columns with {.val _DO} in their names.",
    i = "If everyone had the same order, state it, as in
         {.code order = c(Q1_2, Q1_1, Q1_3)}."
  ), call = call)
}

# As from `recorded_passes()`. `items` and `orders` are the user's quosures.
read_passes <- function(people, items, orders, call) {
  data <- people$data
  items <- lapply(pass_selections(data, items), function(selection) {
    answer_columns(people, selection, "items", call)
  })
  orders <- lapply(pass_selections(data, orders), find_order, data, call)
  entries <- unlist(orders)
  # What `order` selects is the items themselves if it leaves none over.
  stated <- is.null(names(entries)) || all(unlist(items) %in% entries) ||
    holds_ratings(data, entries, unlist(items)) && !any(is_display(entries))
  if (!stated) items <- lapply(items, function(own) own[!own %in% entries])
  twice <- unlist(items)[duplicated(unlist(items))]
  if (length(twice) > 0) {
    problem <- "{.arg items} has {.val {twice[[1]]}} in more than one pass."
    abort_judgr("column", problem, call = call)
  }
  (if (stated) stated_passes else recorded_passes)(people, items, orders, call)
}

# Are these among the item columns, and numeric, yet too many to be the order of
# the rest?
holds_ratings <- function(data, columns, items) {
  all(columns %in% items) && 2 * length(columns) != length(items) &&
    all(vapply(data[columns], is.numeric, logical(1)))
}

# A matrix, people by columns: numbers, or text if the scale is one of words.
wide_ratings <- function(people, columns, call) {
  tryCatch(
    wide_numbers(people, columns, call),
    judgr_error_not_numeric = function(cause) {
      text <- lapply(answer_cells(people, columns), cell_text)
      text <- unlist(text, use.names = FALSE)
      points <- unique(text[!is.na(text)])
      if (!is_word_scale(points)) rlang::cnd_signal(cause)
      inform_judgr("words", c(
        "The ratings are words, and were kept as text.",
        i = "{likert_hint(points, 'rating')}"
      ))
      matrix(text, nrow(people$data))
    }
  )
}

# A matrix like that of `wide_ratings()`, of what was rated.
wide_stimuli <- function(people, passes, selection, call) {
  data <- people$data
  columns <- unlist(passes$items)
  if (rlang::quo_is_null(selection)) {
    names <- stimulus_names(data, passes$sets %||% passes$items)[columns]
    return(matrix(names, nrow(data), length(names), byrow = TRUE))
  }
  named <- find_columns(data, selection, "stimuli", call)
  if (length(named) != length(columns)) {
    abort_judgr("column", "{.arg stimuli} must have a column for each of the
      {length(columns)} in {.arg items}, not {length(named)}.", call = call)
  }
  check_place_order(data, columns, "items", call)
  check_place_order(data, named, "stimuli", call)
  matrix(join_items(data[named]), nrow(data))
}

# The trials in order: each one's person (`cell`) and column (`item`).
order_ratings <- function(people, passes, rated, call) {
  sizes <- lengths(passes$items)
  trials <- once_each(Map(function(columns, shown, before) {
    own <- rated[, before + seq_along(columns), drop = FALSE]
    placed <- place_ratings(shown, people, columns, own, call)
    placed$item <- placed$item + before
    placed
  }, passes$items, passes$shown, cumsum(sizes) - sizes))
  trials <- vctrs::vec_rbind(!!!unname(trials))
  vctrs::vec_slice(trials, order(trials$cell))
}

inform_trials <- function(trials) {
  stimuli <- unique(trials$stimulus)
  column_labels(stimuli, "stimulus")
  inform_judgr("trials", paste0(
    count_of(nrow(trials), "trial"), " from ",
    count_of(vctrs::vec_unique_count(trials$participant), "participant"),
    " on ", count_of(length(stimuli), "stimulus", "stimuli"),
    ": {.val {shortlist(stimuli)}}."
  ))
}
