#' Does the pull of the previous trial depend on something?
#'
#' Tests each term of `carryover` in [i3_mixed()]. A term changes both weights
#' of the previous trial, that of its rating and that of its impression, and the
#' test is of the two together. The changes themselves are rows of
#' [`tidy()`][tidy.judgr_ratings], named like `rating_lag1:groupb`;
#' `rating_lag1` is then the weight for the average trial. In a product or a
#' power, a covariate is measured from its mean.
#'
#' Like the intervals on the weights, the test is judged both by the model and
#' with people as the units, and the weaker result stands.
#'
#' @param fit A fit from [i3_mixed()] with `carryover`.
#' @return A tibble with a row for each `term`: the *F* `statistic`, `df1`,
#'   `df2` and `p.value`.
#' @seealso `vignette("experiments")` for recipes.
#' @examples
#' set.seed(1)
#' pulled <- i3_simulate(15, 4, 1:10, w = -0.3, g = 0.4)
#' steady <- i3_simulate(15, 4, 11:20, w = 0, g = 0)
#' trials <- rbind(cbind(pulled, group = "a"), cbind(steady, group = "b"))
#' fit <- i3_mixed(trials, carryover = ~group, h = 1)
#' carryover_tests(fit)
#' tidy(fit)
#' @export
carryover_tests <- function(fit) {
  if (has_dimensions(fit)) {
    return(stack_dimensions(fit, carryover_tests))
  }
  fit <- check_ratings_fit(fit, "i3_mixed")
  coding <- fit$trials$codings$carryover
  if (is.null(fit$carryover)) {
    abort_judgr("no_carryover", c(
      "This fit does not let the pull depend on anything.",
      i = "Say on what, as in {.code update(fit, carryover = ~ group)}."
    ))
  }
  changes <- 2 * fit$h + seq_along(fit$carryover)
  neutral <- solve(coding$basis, diag(coding$spread, length(coding$spread)))
  tests <- lapply(seq_along(coding$labels), function(term) {
    contrasts <- diag(2) %x% neutral[coding$term == term, , drop = FALSE]
    covariances <- lapply(fit$weight_doubt, function(view) {
      contrasts %*% view$covariance[changes, changes] %*% t(contrasts)
    })
    found <- drop(contrasts %*% fit$carryover)
    inverse <- invert_information(covariances$model)
    statistic <- drop(found %*% inverse %*% found)
    views <- list(box_test(statistic, diag(length(found)), Inf))
    people <- fit$weight_doubt$people
    if (!is.null(people)) {
      views[[2]] <- box_test(
        statistic, inverse %*% covariances$people, people$df
      )
    }
    views[[which.max(vapply(views, `[[`, double(1), "log_p"))]]
  })
  tests <- vctrs::vec_rbind(!!!lapply(tests, tibble::as_tibble))
  tibble::tibble(term = coding$labels, tests[1:3], p.value = exp(tests$log_p))
}
