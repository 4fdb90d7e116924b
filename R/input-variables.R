# The one door for conditions and covariates: is a column numbers, or groups?

#' The columns that a formula names, checked, as numbers or as groups
#'
#' @param formula Formula or terms.
#' @param data Data frame.
#' @param like The result for a fit's own data, with any number of rows, if
#'   `data` is to be read as those were; or `NULL`.
#' @param call Environment of the function that the user called.
#' @return Data frame.
#' @noRd
formula_values <- function(formula, data, like = NULL, call = NULL) {
  uses <- column_uses(formula)
  values <- lapply(rlang::set_names(unique(names(uses))), function(name) {
    x <- data[[find_column(data, name, "", NULL, "newdata", call)]]
    if (is.matrix(x) && is.numeric(x)) {
      return(x)
    }
    check_plain_column(x, name, call)
    if (is.character(x) || is.factor(x)) x[trimws(x) %in% c("", no_value)] <- NA
    if (is.null(like)) {
      variable_values(x, name, uses[names(uses) == name], call)
    } else {
      values_like(x, name, like[[name]], call)
    }
  })
  vctrs::new_data_frame(values, n = nrow(data))
}

# The functions that make groups of whatever they are given.
grouping_calls <- c(
  "factor", "as.factor", "as_factor", "ordered", "C", "relevel", "interaction",
  "paste", "grepl"
)

# `use` is the part of `column_uses()` for the column `x`.
variable_values <- function(x, name, use, call) {
  grouped <- all(use %in% grouping_calls)
  as_term <- all(use %in% c("", grouping_calls))
  labelled <- all(unclass(x) %in% c(value_labels(x), NA) | is_missing_code(x))
  if (any(grouped, as_term & labelled, is.character(x))) {
    x <- apply_value_labels(x)
  }
  if (is.numeric(x) || all(is.character(x), use == "as.numeric")) {
    vouched <- any(grouped, use == "I", inherits(x, "AsIs"))
    return(covariate_numbers(x, name, vouched, call))
  }
  sorted <- any(use %in% c("", "<", ">", "<=", ">=", "rank"))
  if (is.character(x) && sorted) check_not_numbers(x, name, call)
  if (all(is_category(x), as_term)) column_labels(x[!is.na(x)], name)
  # C() fails on a part of the data, unless the column keeps all its levels.
  if ("C" %in% use) as.factor(x) else x
}

covariate_numbers <- function(x, name, vouched, call) {
  numbers <- column_numbers(x, name, call = call)
  codes <- if (!vouched) plain_codes(numbers, counted = TRUE)
  refuse_codes(numbers, codes, name, NULL, "put the column in `I()`.", call)
  if (!vouched && length(value_labels(x)) > 0) {
    inform_judgr("numbers", "Took {.val {name}} as numbers. For a group of each
      value, put it in {.fn factor}.")
  }
  numbers
}

# One word among numbers makes a column text, and removing it leaves it so.
check_not_numbers <- function(x, name, call) {
  text <- unique(x[!is.na(x)])
  words <- text[is.na(text_numbers(chartr(",", ".", trimws(text))))]
  if (length(text) - length(words) > max(length(words), 2)) {
    abort_judgr("not_numeric", c(
      "Column {.val {name}} holds numbers, but is text.",
      i = if (length(words) > 0) "It also has {.val {words}}. If that means no
           answer, name it in {.arg na} when you read the file.",
      i = "For a slope use {.fn as.numeric}, and for a group of each value
           {.fn factor}."
    ), call = call)
  }
}

# Which values a part of the data happens to have must not change their meaning.
values_like <- function(x, name, like, call) {
  # What a date or a time counts in.
  clock <- \(x) c(attr(x, "units"), intersect(class(x), c("Date", "POSIXct")))
  if (length(clock(x)) > 0 && !identical(clock(x), clock(like))) {
    abort_judgr("column", "Column {.val {name}} holds {clock(x)}, but the fit's
      held {c(clock(like), 'no times')[[1]]}.", call = call)
  }
  if (is.numeric(like)) {
    return(column_numbers(x, name, call = call))
  }
  x <- apply_value_labels(x)
  if (!is.factor(like)) {
    return(x)
  }
  factor(x, union(levels(like), x[!is.na(x)]), ordered = is.ordered(like))
}

is_category <- function(x) {
  is.factor(x) || is.character(x) || is.logical(x)
}
