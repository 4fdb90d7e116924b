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
#' @seealso `vignette("experiments")`. For contrasts and means, the fit works
#'   with emmeans: see [fixef.i3_mixed()].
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
  terms <- names(fit$trials$codings$conditions$centre)
  contrasts <- cbind(0, diag(length(terms)))
  tibble::tibble(term = terms, effect_table(fit, contrasts, check_level(level)))
}

#' `contrast_table()`, with each contrast's `baseline` and `d`
#' @inheritParams contrast_table
#' @noRd
effect_table <- function(fit, contrasts, level) {
  table <- contrast_table(fit, contrasts, level)
  trials <- fit$trials
  rated <- !is.na(trials$rating)
  plain <- qr.coef(
    qr(cbind(1, trials$covariates$conditions[rated, ])), trials$rating[rated]
  )
  plain <- c(0, plain[-1] / trials$codings$conditions$spread)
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
  neutral <- cbind(0, neutral_contrasts(coding))
  tests <- lapply(seq_along(coding$labels), function(term) {
    f_test(neutral[coding$term == term, , drop = FALSE], fixed)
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

#' The intercept and the conditions' coefficients, as `model.matrix()` codes
#' them
#'
#' @param fit An `i3_mixed`.
#' @return List: their `estimate`, their `covariance`, and the `wobbles` of
#'   `fixed_uncertainty()`.
#' @noRd
fixed_effects <- function(fit) {
  coding <- fit$trials$codings$conditions
  doubt <- fit$fixed %||% list(covariance = fit$vcov[1, 1, drop = FALSE])
  to_user <- diag(c(1, 1 / coding$spread), 1 + length(coding$spread))
  to_user[1, -1] <- -(coding$centre / coding$spread)
  rownames(to_user) <- c("(Intercept)", names(coding$centre))
  carry <- function(covariance) to_user %*% covariance %*% t(to_user)
  centre <- fit$coefficients[[1]]
  list(
    estimate = drop(to_user %*% c(centre, fit$conditions$effects)),
    covariance = carry(doubt$covariance), wobbles = lapply(doubt$wobbles, carry)
  )
}

#' Satterthwaite's degrees of freedom for one combination of the fixed effects
#' @param contrast Double vector.
#' @param fixed List from `fixed_effects()`.
#' @noRd
satterthwaite_df <- function(contrast, fixed) {
  along <- function(covariance) drop(contrast %*% covariance %*% contrast)
  wobble <- sum(vapply(fixed$wobbles, along, double(1))^2)
  max(2 * along(fixed$covariance)^2 / wobble, 1)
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
  df <- apply(contrasts, 1, satterthwaite_df, fixed)
  ends <- interval(estimate, se, level, df)
  tibble::tibble(
    estimate = estimate, std.error = se, df = df, statistic = estimate / se,
    p.value = 2 * stats::pt(-abs(estimate / se), df), conf.low = ends$lower,
    conf.high = ends$upper
  )
}

fixed_table <- function(fit, level) {
  terms <- names(fixed_effects(fit)$estimate)
  tibble::tibble(term = terms, contrast_table(fit, diag(length(terms)), level))
}

# The neutral columns' coefficients, by row, as combinations of the user's.
neutral_contrasts <- function(coding) {
  solve(coding$basis, diag(coding$spread, length(coding$spread)))
}

#' Test that some combinations of the fixed effects are all zero
#'
#' They are turned into independent ones, whose degrees of freedom are pooled as
#' in Fai and Cornelius (1996).
#'
#' @param contrasts Matrix with a row for each combination.
#' @inheritParams satterthwaite_df
#' @noRd
f_test <- function(contrasts, fixed) {
  parts <- eigen(contrasts %*% fixed$covariance %*% t(contrasts), TRUE)
  independent <- crossprod(parts$vectors, contrasts)
  statistic <- mean((independent %*% fixed$estimate)^2 / parts$values)
  df <- apply(independent, 1, satterthwaite_df, fixed)
  expected <- mean(df / (df - 2))
  df2 <- if (all(df > 2)) 2 * expected / (expected - 1) else min(df)
  tibble::tibble(
    statistic = statistic, df1 = length(df), df2 = df2,
    p.value = stats::pf(statistic, length(df), df2, lower.tail = FALSE)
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
