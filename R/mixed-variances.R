# A fit's variances and slopes, as its tables need them.

variance_table <- function(fit) {
  sizes <- c(fit$sd, slope_sds(fit))
  relative <- unname(sizes / max(sizes))^2
  tibble::tibble(
    component = names(sizes), sd = unname(sizes), variance = unname(sizes)^2,
    share = relative / sum(relative), estimated = !names(sizes) %in% fit$held
  )
}

# What the slopes of each term add to a rating, as standard deviations.
slope_sds <- function(fit) {
  labels <- fit$trials$codings$conditions$labels
  words <- c(person = "participant", stimulus = "stimulus")
  unlist(lapply(names(words), function(side) {
    slopes <- side_slopes(fit, side)
    terms <- unique(slopes$term)
    sd <- vapply(terms, function(term) {
      sqrt(sum(diag(slopes$covariance)[slopes$term == term]))
    }, double(1))
    rlang::set_names(sd, sprintf("%s by %s", labels[terms], words[[side]]))
  }))
}

#' The `names`, `estimates` and `covariance` of the slopes that one side has
#' @param fit An `i3_mixed`.
#' @param side String: `"person"` or `"stimulus"`.
#' @noRd
side_slopes <- function(fit, side) {
  coding <- fit$trials$codings$conditions
  slopes <- fit$conditions$slopes[[side]]
  has <- coding$term %in% slopes$terms
  if (!any(has)) {
    none <- matrix(0, 0, 0)
    return(list(names = character(), estimates = none, covariance = none))
  }
  term <- coding$term[has]
  several <- term %in% term[duplicated(term)]
  place <- stats::ave(term, term, FUN = seq_along)
  list(
    names = paste0(
      coding$labels[term], ifelse(several, paste0(".", place), "")
    ),
    term = term, estimates = slopes$estimates[, has, drop = FALSE],
    covariance = slopes$covariance[has, has, drop = FALSE]
  )
}
