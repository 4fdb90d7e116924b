#' Read a column as numbers
#'
#' Text and factors are read by their labels, never their codes. Empty cells
#' and "NA" are missing.
#'
#' @param x Vector: the column.
#' @param column String: its name.
#' @param who Vector of participants, as long as `x`, or `NULL`.
#' @param allow_missing Flag.
#' @param call Environment of the function that the user called.
#' @return Double vector, finite or `NA`.
#' @noRd
column_numbers <- function(x, column, who = NULL, allow_missing = TRUE,
                           call = caller_env()) {
  check_plain_column(x, column, call)
  if (is.factor(x) || is.character(x)) {
    text <- trimws(as.character(x))
    text[text %in% c("", "NA")] <- NA
    values <- suppressWarnings(as.double(text))
    words <- is.na(values) & !is.na(text)
    if (any(words)) {
      abort_cells("not_numeric", "must hold numbers", x, words, column, who,
        call = call
      )
    }
  } else {
    values <- as.double(unclass(x))
    values[is.na(x)] <- NA
  }
  if (any(is.infinite(values))) {
    abort_cells("infinite", "must not hold infinite values", values,
      is.infinite(values), column, who,
      call = call
    )
  }
  if (!allow_missing && anyNA(values)) {
    abort_missing_cells(is.na(values), column, who, call)
  }
  values
}

#' Code a column of labels as integers
#'
#' @inheritParams column_numbers
#' @return List: `labels`, the distinct values in their own type, sorted the
#'   same way in every locale; and `index`, each row's place in `labels`.
#' @noRd
column_labels <- function(x, column, who = NULL, call = caller_env()) {
  check_plain_column(x, column, call)
  labels <- vctrs::vec_unique(unname(x))
  labels <- vctrs::vec_slice(labels, order(unclass(labels), method = "radix"))
  index <- vctrs::vec_match(x, labels)
  absent <- is.na(labels) | !nzchar(label_text(labels))
  if (any(absent)) abort_missing_cells(absent[index], column, who, call)
  list(labels = labels, index = index)
}

#' Labels as the text that messages, plots and dimnames show
#' @param x Vector of labels.
#' @noRd
label_text <- function(x) {
  if (is.double(x) && !is.object(x)) sprintf("%.15g", x) else as.character(x)
}

check_plain_column <- function(x, column, call) {
  if (!is.atomic(x) || !is.null(dim(x)) || is.complex(x) || is.raw(x)) {
    abort_judgr(
      "column",
      "Column {.val {column}} must hold one number or label per row, not
       {.obj_type_friendly {x}}.",
      call = call
    )
  }
}

abort_missing_cells <- function(bad, column, who, call) {
  abort_cells("missing", "must not have missing values", NULL, bad, column, who,
    hint = "Fill those cells in, or remove their rows.", call = call
  )
}

#' Report the first bad cell of a column, and how many there are
#'
#' @param class String: the condition's class.
#' @param rule String: completes "Column x ...".
#' @param x Vector of the values to quote, or `NULL`.
#' @param bad Logical vector: which rows break the rule.
#' @param hint Character vector of plain text, or `NULL`.
#' @inheritParams column_numbers
#' @noRd
abort_cells <- function(class, rule, x, bad, column, who, hint = NULL, call) {
  row <- which(bad)[[1]]
  abort_judgr(class, c(
    "Column {.val {column}} {rule}.",
    x = paste0(
      "Row {row}",
      if (!is.null(who)) " (participant {.val {label_text(who[row])}})",
      if (is.null(x)) " is empty" else " has {.val {label_text(x[row])}}",
      if (sum(bad) > 1) "; {sum(bad)} rows are affected", "."
    ),
    rlang::set_names(sprintf("{hint[[%d]]}", seq_along(hint)), "i")
  ), call = call)
}
