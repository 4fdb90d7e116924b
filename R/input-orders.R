#' Rankings from items listed in order
#'
#' For data that name the items from first to last. If each column is an item
#' and the cells are its ranks, use [rankings_from_ranks()].
#'
#' `data` may be any of these:
#'
#' | Shape | One person's ordering |
#' |---|---|
#' | A column for each place | `Mask`, `Safe`, `Alarm` across a row |
#' | One column | `Mask;Safe;Alarm` or `["Mask","Safe","Alarm"]` in a cell |
#' | A matrix | a row |
#' | A list, or a list column | an element, such as `c("Mask", "Safe")` |
#' | A vector | the vector; or each element, if those are delimited |
#'
#' People may list different items. An empty place keeps its position and gets
#' no row. Outer spaces are removed from items. Tied items share a position:
#' write a person's ordering as `a > b = c` or, within a list of people, as
#' `list("a", c("b", "c"))`. Or put them in one place's cell, and give `sep` and
#' `places`.
#'
#' @inheritSection rankings_from_ranks Other columns
#' @section Limits:
#' Delimited cells may list 50,000,000 items in all.
#'
#' @param data Data frame, matrix, list or vector.
#' @param places Columns from first place to last, or one column of whole
#'   orderings, in [tidyselect][tidyselect::language] syntax. `NULL` takes all
#'   but `participant`.
#' @param sep String: what stands between the items in a cell; `""` if each
#'   character is an item. `NULL` finds a semicolon, `|`, comma, `>`, tab or
#'   line break, if the cells of one column have only one of those.
#' @param allow_repeats Flag: may a person list an item twice, as in free
#'   recall? Each mention then gets a row, and `repeats` in [mallows_fit()] says
#'   which counts. Otherwise it is an error.
#' @param items Vector of labels that are real items, though they look like
#'   padding, as `0` or `"none"` may. Padding is an error unless it is in `na`.
#' @inheritParams rankings_from_ranks
#' @inherit rankings_from_ranks return seealso
#' @examples
#' path <- system.file("extdata", "forms.csv", package = "judgr")
#' rankings_from_orders(read_judgments(path), Order, participant = ID)
#'
#' rankings_from_orders(list(
#'   w1 = c("mask", "safe", "alarm"),
#'   w2 = c("safe", "alarm")
#' ))
#' @export
rankings_from_orders <- function(data, places = NULL,
                                 participant = "participant", sep = NULL,
                                 ..., na = NULL, keep = TRUE,
                                 allow_repeats = FALSE, items = NULL) {
  call <- rlang::current_env()
  check_no_dots(...)
  defaulted <- missing(participant)
  check_flag(allow_repeats)
  if (!is.null(sep) && (!rlang::is_string(sep) || is.na(sep))) {
    abort_argument(sep, "a string or NULL", "sep", call)
  }
  people <- read_people(
    orders_table(data, sep, call), rlang::enquo(participant), defaulted, na,
    call
  )
  places <- rlang::enquo(places)
  keep <- rlang::enquo(keep)
  columns <- list_column(people, places, call)
  placed <- if (length(columns) == 1) {
    listed_places(people$data[[columns]], people$who, call)
  } else {
    columns <- answer_columns(people, places, "places", call, keep)
    table_places(people$data[columns], columns, data, places, sep, call)
  }
  placed <- without_pads(placed, na, items, call)
  if (length(columns) > 1) warn_if_ranks(placed, people$data, columns, data)
  new_rankings(people, placed, columns, keep, call, allow_repeats)
}

# `cells` are the `columns` of the user's `data` that `places` selects.
table_places <- function(cells, columns, data, places, sep, call) {
  if (length(columns) == 1 && !is.matrix(data)) {
    return(delimited_places(cells[[1]], sep, call))
  }
  if (is.data.frame(data)) {
    if (rlang::quo_is_null(places)) check_all_places(cells, call)
    check_place_order(cells, columns, "places", call)
  }
  column_places(cells, sep, call)
}

without_pads <- function(placed, na, items, call) {
  placed <- placed[!is_code(placed$item, na) & !is.na(placed$item), ]
  pads <- if (nrow(placed) > 0) setdiff(plain_pads(placed), label_text(items))
  if (length(pads) > 0) {
    abort_judgr("padding", c(
      "{.val {pads}} seem{?s/} to fill places that were not used.",
      i = "If so, use {.code na = {deparse1(brief(pads))}}.",
      i = "If it is a real item, use {.code items = {deparse1(brief(pads))}}."
    ), call = call)
  }
  placed
}

# A list or a vector becomes a table with one column of orderings.
orders_table <- function(data, sep, call) {
  # Few columns hold choices. In a wider table, such names may be anything's.
  narrow <- NCOL(data) <= 4 & NROW(data) >= least_choices
  if (is.data.frame(data) && narrow) check_not_choices(data, call)
  if (is.data.frame(data) || is.matrix(data)) {
    return(data)
  }
  check_orders_vector(data, call)
  if (!is.list(data) && is.null(sep) && !are_orderings(data, call)) {
    data <- list(data)
  }
  tibble::tibble(
    participant = names(data) %||% seq_along(data), order = unname(data)
  )
}

check_orders_vector <- function(data, call) {
  if (!vctrs::vec_is(data) || length(dim(data)) > 1 || length(data) == 0) {
    abort_argument(data, "a data frame, matrix, list or vector", "data", call)
  }
  if (is.numeric(data) && rlang::is_named(data)) {
    abort_judgr("data", c(
      "{.arg data} has names and numbers, so it seems to hold ranks.",
      i = "Use {.fn rankings_from_ranks}, or {.fn unname} it if the numbers are
           the items."
    ), call = call)
  }
}

# Is each element of a vector a whole ordering, rather than one item?
are_orderings <- function(x, call) {
  text <- stats::na.omit(cell_text(x))
  in_most <- separators_in(text, 0.5)
  if (identical(in_most, ",") && !are_arrays(text)) {
    abort_judgr("separator", c(
      "Can't tell whether {.val {excerpt(text[[1]])}} is one item or several.",
      i = "Use {.code sep = \",\"} if it is several. If it is one, pass
           {.code list(data)}."
    ), call = call)
  }
  length(in_most) > 0
}

# The selected column's name if it is a single list column, or else NULL.
list_column <- function(people, selection, call) {
  columns <- if (rlang::quo_is_null(selection)) {
    names(people$data)
  } else {
    find_columns(people$data, selection, "places", call)
  }
  columns <- setdiff(columns, people$column)
  x <- if (length(columns) == 1) people$data[[columns]]
  if (is.list(x) && !is.data.frame(x)) columns
}

# Taken by default, a column of remarks would pass for one more place.
check_all_places <- function(data, call) {
  named <- is_place(names(data))
  whole <- vapply(data, function(x) {
    any(c(";", "|", ">") %in% separators_in(cell_text(x), 0.9))
  }, logical(1))
  odd <- if (sum(named) > 1) !named & tolower(names(data)) != "last" else whole
  if (any(odd)) {
    abort_judgr("column", c(
      "Column {.val {names(data)[odd][[1]]}} does not look like one place in an
       ordering.",
      i = "Select the columns that hold the orderings with {.arg places}."
    ), call = call)
  }
}

# Small whole numbers under names that are not places are probably ranks.
warn_if_ranks <- function(placed, data, columns, given) {
  names <- item_names(data, columns)
  small <- all(label_text(unique(placed$item)) %in% seq_along(columns))
  numbered <- all(grepl("^[VX]?[0-9]+$", names)) || is.null(colnames(given))
  if (nrow(placed) > 0 && small && !numbered && !all(is_place(names))) {
    warn_judgr("ranks_or_orders", c(
      "The numbers in the columns {.val {names}} were read as items.",
      i = "If each column is an item and the numbers are its ranks, use
           {.fn rankings_from_ranks}."
    ))
  }
}
