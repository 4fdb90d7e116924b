#' @keywords internal
#' @useDynLib judgr, .registration = TRUE, .fixes = "C_"
#' @importFrom rlang .data %||% caller_env
#' @importFrom stats nobs
"_PACKAGE"

#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics glance
#' @export
generics::glance

#' @importFrom generics augment
#' @export
generics::augment

#' @importFrom ggplot2 autoplot
#' @export
ggplot2::autoplot
