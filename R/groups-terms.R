# The terms that groups are compared on: each column, and their interactions.

#' One column, as a term
#' @param value Vector over orderings.
#' @param column String: its name.
#' @param call Environment of the function that the user called.
#' @return List: the `columns` that it is made of; `x`, a matrix with a row for
#'   each ordering; the `group` of each, a factor; and for a covariate, its
#'   `values`.
#' @noRd
main_term <- function(value, column, call) {
  kinds <- vctrs::vec_unique_count(value)
  if (is.numeric(value) && kinds > 2 && all(is.finite(value))) {
    middle <- min(stats::median(value), max(value[value < max(value)]))
    names <- paste(c("Up to", "Above"), format_signif(middle, 6))
    return(list(
      columns = column, x = scale(value), values = value,
      group = factor(value > middle, c(FALSE, TRUE), names)
    ))
  }
  # Any labels that look alike were reported as the column was read.
  coded <- suppressMessages(column_labels(value, column, call = call))
  if (kinds < 2 || sum(tabulate(coded$index) > 1) < 2 || kinds > most_levels) {
    abort_judgr("column", c(
      "Column {.val {column}} must have 2 to {most_levels} groups, two of them
       with at least two orderings.",
      x = "It has {kinds} value{?s} over {length(value)} ordering{?s}."
    ), call = call)
  }
  list(
    columns = column, x = diag(kinds)[coded$index, -1, drop = FALSE],
    group = factor(coded$index, labels = label_text(coded$labels))
  )
}

#' Main terms, and each interaction that the design can tell from them
#'
#' A term is tested with the `others` allowed for: all that do not contain it.
#'
#' @param mains List of `main_term()`s.
#' @inheritParams main_term
#' @return List of terms, named for the user.
#' @noRd
crossed_terms <- function(mains, call) {
  terms <- do.call(c, lapply(seq_along(mains), function(size) {
    utils::combn(mains, size, Reduce, simplify = FALSE, f = cross_terms)
  }))
  terms <- lapply(terms, function(term) {
    apart <- Filter(function(x) !all(term$columns %in% x$columns), terms)
    term$others <- do.call(cbind, c(list(1 + 0 * term$x[, 1]), lapply(
      apart, `[[`, "x"
    )))
    term
  })
  told <- vapply(terms, function(x) ncol(beyond(x$x, x$others)) > 0, NA)
  if (!all(told[seq_along(mains)])) {
    abort_judgr("column", c(
      "Column {.val {terms[[which.min(told)]]$columns}} says nothing that the
       other columns in {.arg group} do not.",
      i = "Compare on each alone."
    ), call = call)
  }
  names(terms) <- lapply(terms, function(x) paste(x$columns, collapse = ":"))
  terms[told]
}

cross_terms <- function(a, b) {
  index <- expand.grid(a = seq_len(ncol(a$x)), b = seq_len(ncol(b$x)))
  list(
    columns = c(a$columns, b$columns),
    x = a$x[, index$a, drop = FALSE] * b$x[, index$b, drop = FALSE],
    group = interaction(
      a$group, b$group, drop = TRUE, sep = ", ", lex.order = TRUE
    )
  )
}

#' An orthonormal basis for what some columns hold beyond others
#' @param x,others Matrices.
#' @noRd
beyond <- function(x, others) {
  found <- qr(cbind(others, x))
  own <- which(found$pivot[seq_len(found$rank)] > ncol(others))
  picked <- matrix(0, nrow(x), length(own))
  picked[cbind(own, seq_along(own))] <- 1
  if (length(own) > 0) qr.qy(found, picked) else picked
}

# An orthonormal basis for a matrix's columns.
basis <- function(x) {
  beyond(x, x[, 0, drop = FALSE])
}
