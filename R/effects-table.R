#' Did the conditions change the ratings?
#'
#' `condition_effects()` gives the coefficients of `conditions` in [i3_mixed()],
#' and `condition_tests()` a test of each of its terms. The effects are those on
#' the impressions, free of the pull of earlier trials, and on the latent scale
#' of the fit's `family`.
#'
#' Both take people and stimuli as samples: an effect may vary over each,
#' wherever the design can show that. Variances are estimated by REML, and
#' degrees of freedom by Satterthwaite's method. Coefficients follow R's
#' contrasts. The tests do not depend on those: each term is averaged over the
#' levels of the other factors, with covariates at their means.
#'
#' Both hold however the slopes really covary, since the model's covariance is
#' corrected by how people, stimuli and any `groups` scatter: see
#' `vignette("models")`. For a factor with four or more levels, report the test
#' from here. One made from [vcov()], as by `emmeans::joint_tests()`, is too
#' liberal unless people far outnumber the levels.
#'
#' @param fit A fit from [i3_mixed()] with `conditions`.
#' @inheritParams impressions
#' @return `condition_effects()` gives a tibble with a row for each coefficient
#'   but the intercept: `term`, `estimate`, `std.error`, `df`, the *t*
#'   `statistic`, `p.value`, `conf.low` and `conf.high`, and:
#'   * `baseline`: the plain estimate, from [lm()] on the same ratings.
#'   * `d`: the estimate over the standard deviation of a rating within a
#'     condition, which is that of all the [variance_components()] together
#'     (Westfall, Kenny and Judd, 2014). For a covariate it is per unit.
#'
#'   `condition_tests()` gives `term`, the *F* `statistic`, `df1`, `df2` and
#'   `p.value`.
#' @references Westfall, J., Kenny, D. A., & Judd, C. M. (2014). Statistical
#'   power and optimal design in experiments in which samples of participants
#'   respond to samples of stimuli. *Journal of Experimental Psychology:
#'   General, 143*(5), 2020-2045.
#' @seealso [condition_means()] for cell means, main effects and simple effects,
#'   [individual_effects()], and `vignette("experiments")`.
#' @examples
#' set.seed(1)
#' trials <- i3_simulate(20, 2, 16, condition = "within", effect = 0.5)
#' fit <- i3_mixed(trials, conditions = ~condition, h = 0:2)
#' condition_effects(fit)
#' condition_tests(fit)
#' @export
condition_effects <- function(fit, level = 0.95) {
  if (has_dimensions(fit)) {
    return(stack_dimensions(fit, condition_effects, level))
  }
  fit <- check_experiment(fit)
  contrasts <- fixed_effects(fit)$users[-1, , drop = FALSE]
  tibble::tibble(
    term = rownames(contrasts), effect_table(fit, contrasts, check_level(level))
  )
}

#' `contrast_table()`, with each contrast's `baseline` and `d`
#' @inheritParams contrast_table
#' @noRd
effect_table <- function(fit, contrasts, level) {
  table <- contrast_table(fit, contrasts, level)
  trials <- fit$trials
  rated <- !is.na(trials$rating)
  plain <- qr.coef(
    qr(cbind(1, neutral_columns(trials)[rated, ])), trials$rating[rated]
  )
  table$baseline <- as.vector(contrasts %*% plain)
  table$d <- table$estimate / sqrt(sum(variance_table(fit)$variance))
  table
}

#' @rdname condition_effects
#' @export
condition_tests <- function(fit) {
  if (has_dimensions(fit)) {
    return(stack_dimensions(fit, condition_tests))
  }
  fit <- check_experiment(fit)
  coding <- fit$trials$codings$conditions
  fixed <- fixed_effects(fit)
  tests <- lapply(seq_along(coding$labels), function(term) {
    own <- fixed$term == term
    shape <- fit$fixed$shapes[[term]] %||% list(
      covariance = fixed$covariance[own, own, drop = FALSE],
      wobbles = lapply(fixed$wobbles, `[`, own, own, drop = FALSE)
    )
    shape$estimate <- fixed$estimate[own]
    test <- f_test(shape)
    welch <- if (!is.null(fit$spread) && !isTRUE(shape$measured)) {
      welch_test(shape)
    }
    if (isTRUE(welch$p.value > test$p.value)) welch else test
  })
  tibble::tibble(term = coding$labels, vctrs::vec_rbind(!!!tests))
}

check_experiment <- function(fit, call = caller_env()) {
  fit <- check_ratings_fit(fit, "i3_mixed", call)
  if (is.null(fit$conditions)) {
    abort_judgr("no_conditions", c(
      "This fit has no conditions.",
      i = "Name them, as in {.code update(fit, conditions = ~ group)}."
    ), call = call)
  }
  fit
}

#' The intercept and the conditions' effects, on the neutral columns
#'
#' @param fit An `i3_mixed`.
#' @return List: their `estimate`, `covariance` and `term`; the `modelled`,
#'   `wobbles` and `scatters` of `with_scatter()`; the matrix that takes their
#'   `columns` to those of `model.matrix()`; and the `users`' coefficients, as
#'   contrasts.
#' @noRd
fixed_effects <- function(fit) {
  coding <- fit$trials$codings$conditions
  doubt <- fit$fixed %||% list(covariance = fit$vcov[1, 1, drop = FALSE])
  inverse <- solve(neutral_frame(coding))
  carry <- function(covariance) inverse %*% covariance %*% t(inverse)
  columns <- inverse %*% (coding$users %||% 1)
  # A column of dates is far larger than the rest, but no less exact.
  users <- solve(columns, tol = 0)
  rownames(users) <- c("(Intercept)", names(coding$centre))
  estimate <- c(fit$coefficients[[1]], fit$conditions$effects)
  list(
    estimate = drop(inverse %*% estimate),
    covariance = carry(doubt$covariance), term = c(0, coding$term),
    wobbles = lapply(doubt$wobbles, carry), scatters = doubt$scatters,
    modelled = carry(doubt$modelled %||% doubt$covariance), columns = columns,
    users = users
  )
}

#' Satterthwaite's degrees of freedom for one combination of the fixed effects
#'
#' They are taken at no less than the model's variance. One that is a small
#' difference of large parts would otherwise have next to none, and so a wider
#' interval for being surer.
#'
#' @param contrast Double vector.
#' @param fixed List from `fixed_effects()`.
#' @noRd
satterthwaite_df <- function(contrast, fixed) {
  along <- function(covariance) drop(contrast %*% covariance %*% contrast)
  modelled <- along(fixed$modelled %||% fixed$covariance)
  rise <- max(along(fixed$covariance) / modelled, 1)
  wobble <- rise^2 * sum(vapply(fixed$wobbles, along, double(1))^2) +
    scatter_wobble(contrast, fixed, rise)
  max(2 * (rise * modelled)^2 / wobble, 1)
}

#' Estimates, t tests and intervals for combinations of the fixed effects
#' @param contrasts Matrix with a row for each combination.
#' @param level Number: the coverage.
#' @inheritParams fixed_effects
#' @noRd
contrast_table <- function(fit, contrasts, level) {
  fixed <- fixed_effects(fit)
  contrasts <- unname(contrasts)
  estimate <- drop(contrasts %*% fixed$estimate)
  se <- sqrt(rowSums((contrasts %*% fixed$covariance) * contrasts))
  df <- vapply(asplit(contrasts, 1), \(x) satterthwaite_df(c(x), fixed), 1)
  ends <- interval(estimate, se, level, df)
  tibble::tibble(
    estimate = estimate, std.error = se, df = df, statistic = estimate / se,
    p.value = 2 * stats::pt(-abs(estimate / se), df), conf.low = ends$lower,
    conf.high = ends$upper
  )
}

fixed_table <- function(fit, level) {
  users <- fixed_effects(fit)$users
  tibble::tibble(term = rownames(users), contrast_table(fit, users, level))
}

#' Test that a term's effects are all zero
#'
#' They are turned into independent ones, whose degrees of freedom are pooled as
#' in Fai and Cornelius (1996).
#'
#' @param term List: their `estimate`, `covariance` and `wobbles`.
#' @noRd
f_test <- function(term) {
  parts <- eigen(term$covariance, TRUE)
  statistic <- mean(crossprod(parts$vectors, term$estimate)^2 / parts$values)
  df <- apply(parts$vectors, 2, satterthwaite_df, term)
  expected <- mean(df / (df - 2))
  df2 <- if (all(df > 2)) 2 * expected / (expected - 1) else min(df)
  f_table(statistic, length(df), df2)
}

#' The same test, where each condition has a variance of its own
#'
#' Which effects are independent is then in doubt too. This matches the mean and
#' variance of F to first order, and for groups of people is Welch's (1951).
#'
#' @inheritParams f_test
#' @noRd
welch_test <- function(term) {
  q <- length(term$estimate)
  relative <- lapply(term$wobbles, solve, a = term$covariance)
  overall <- sum(vapply(relative, function(x) sum(diag(x))^2, double(1)))
  each <- sum(vapply(relative, function(x) sum(x * t(x)), double(1)))
  df2 <- q * (q + 2) / (overall / 2 + each)
  statistic <- sum(term$estimate * solve(term$covariance, term$estimate)) / q
  f_table(statistic / (1 + each / q - 2 / df2), q, max(df2, 1))
}

f_table <- function(statistic, df1, df2) {
  tibble::tibble(
    statistic = statistic, df1 = df1, df2 = df2,
    p.value = stats::pf(statistic, df1, df2, lower.tail = FALSE)
  )
}

#' Intervals and p values for `coef()`
#'
#' A weight gets the wider of two t intervals: the model's, and the one with
#' people as the units.
#'
#' @param fit An `i3_mixed`.
#' @param level Number: the coverage.
#' @return A tibble with a row for each coefficient.
#' @noRd
coefficient_table <- function(fit, level) {
  coefficients <- c(fit$coefficients, fit$carryover)
  estimate <- unname(coefficients)
  se <- sqrt(unname(diag(fit$vcov)))
  views <- lapply(fit$weight_doubt, function(view) {
    own <- c(se[1:2], sqrt(unname(diag(view$covariance))))
    df <- c(Inf, Inf, rep(view$df, length(se) - 2))
    list(
      margin = stats::qt((1 + level) / 2, df) * own,
      p = 2 * stats::pt(-abs(estimate / own), df)
    )
  })
  largest <- function(field) do.call(pmax, unname(lapply(views, `[[`, field)))
  table <- tibble::tibble(
    term = names(coefficients), estimate = estimate, std.error = se,
    statistic = ifelse(se > 0, estimate / se, NA),
    p.value = ifelse(se > 0, largest("p"), NA),
    conf.low = estimate - largest("margin"),
    conf.high = estimate + largest("margin")
  )
  if (is.null(fit$conditions)) {
    return(table)
  }
  fixed <- fixed_table(fit, level)[names(table)]
  vctrs::vec_rbind(fixed[1, ], table[-1, ], fixed[-1, ])
}
