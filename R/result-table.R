#' A tibble that prints with notes on how to read it
#'
#' @param table Tibble.
#' @param class String: the result's own class.
#' @param notes Character vector of plain paragraphs.
#' @noRd
new_result <- function(table, class, notes) {
  tibble::new_tibble(table, notes = notes, class = c(class, "judgr_result"))
}

#' @export
print.judgr_result <- function(x, ...) {
  NextMethod()
  write_wrapped(attr(x, "notes"))
  invisible(x)
}

# The notes speak of the whole table, so a part of it is a plain tibble.
#' @export
`[.judgr_result` <- function(x, ...) {
  x <- tibble::as_tibble(x)
  attr(x, "notes") <- NULL
  x[...]
}
