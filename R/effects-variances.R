# A fit's variances and slopes, as its tables need them.

variance_table <- function(fit) {
  sizes <- c(fit$sd, group_sds(fit), slope_sds(fit))
  relative <- unname(sizes / max(sizes))^2
  held <- which(names(fit$sd) %in% held_parts(fit$held))
  tibble::tibble(
    component = names(sizes), sd = unname(sizes), variance = unname(sizes)^2,
    share = relative / sum(relative), estimated = !seq_along(sizes) %in% held
  )
}

group_sds <- function(fit) {
  sd <- vapply(fit$groups, `[[`, double(1), "sd")
  rlang::set_names(sd, as.character(fit$settings$groups))
}

# The variances that a design cannot have.
absent_parts <- function(fit) {
  held_parts(setdiff(fit$held, "taste"))
}

# Where nobody repeats a stimulus, taste is a part of what lme4 calls residual.
residual_sd <- function(fit) {
  sqrt(sum(fit$sd[c("error", intersect("taste", fit$held))]^2))
}

# The standard deviations that prose gives. An experiment has no use for a guess
# at how taste and error divide.
reported_sds <- function(fit) {
  sd <- fit$sd[!names(fit$sd) %in% absent_parts(fit)]
  if ("taste" %in% fit$held && !is.null(fit$conditions)) {
    sd <- replace(sd, "error", residual_sd(fit))[names(sd) != "taste"]
  }
  sd
}

# What the slopes of each term add to a rating, as standard deviations.
slope_sds <- function(fit) {
  labels <- fit$trials$codings$conditions$labels
  unlist(lapply(unname(random_sides(fit$trials)), function(side) {
    slopes <- side_slopes(fit, side)
    terms <- unique(slopes$term)
    sd <- vapply(terms, function(term) {
      sqrt(sum(diag(slopes$covariance)[slopes$term == term]))
    }, double(1))
    rlang::set_names(
      sd, sprintf("%s by %s", labels[terms], side_name(fit$trials, side))
    )
  }))
}

#' The `names`, `estimates` and `covariance` of the slopes that one side has
#' @param fit An `i3_mixed`.
#' @param side String: one of `random_sides()`.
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
