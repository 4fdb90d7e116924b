# The layout of the lists that fits are saved as. A change of layout raises
# this number and adds a migration from the one before.
fit_format_version <- 1L

#' Check that an object is a whole fit in a format that this release reads
#'
#' @param fit The user's argument.
#' @param class String: the class that it must have.
#' @param makers Character vector: the functions that make that class.
#' @param whole Function of the fit: `TRUE` if its parts agree with each other.
#' @param call Environment of the function that the user called.
#' @return `fit`, invisibly.
#' @noRd
check_fit <- function(fit, class, makers, whole, call = caller_env()) {
  if (!inherits(fit, class) || !is.list(fit)) {
    abort_judgr(
      "fit",
      "Expected the result of {.or {.fn {makers}}}, not
       {.obj_type_friendly {fit}}.",
      call = call
    )
  }
  version <- fit[["format_version"]]
  if (is.numeric(version) && isTRUE(version > fit_format_version)) {
    abort_judgr("fit", c(
      "This fit was saved by a newer judgr (format {version}).",
      i = "Update judgr to open it."
    ), call = call)
  }
  intact <- isTRUE(version == fit_format_version) &&
    isTRUE(tryCatch(whole(fit), error = function(cause) FALSE))
  if (!intact) {
    abort_judgr("fit", c(
      "Parts of this fit are missing or were changed after it was made.",
      i = "Fit it again with {.or {.fn {makers}}}."
    ), call = call)
  }
  invisible(fit)
}
