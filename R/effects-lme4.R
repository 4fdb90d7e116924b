#' A mixed fit in the terms of lme4 and emmeans
#'
#' The functions that read other mixed models read these too. So do
#' `emmeans::emmeans()`, `pairs()` and `emmeans::joint_tests()`, with
#' Satterthwaite's degrees of freedom, and car's `Anova()` (type III only), on a
#' fit that has `conditions`. car's `linearHypothesis()` gives a chi-squared
#' test, as it does for lme4, which is too liberal with few people, stimuli or
#' groups. On an ordinal or monotone scale all of these are latent, but for
#' `simulate()`. Give `emmeans()` `mode = "rating"` or `type = "response"` for
#' the expected ratings.
#'
#' Slopes are given for neutral codes of each term, whatever the contrasts of
#' the fixed effects: centred, uncorrelated in a balanced design, and with a
#' standard deviation of 1. A slope's variance is then what it adds to that of a
#' rating. Two equally common levels are coded -1 and 1, so their difference
#' varies with twice the slope's standard deviation: [individual_effects()]
#' gives that for people.
#'
#' @param object,x A fit from [i3_mixed()].
#' @param nsim Whole number of sets of ratings.
#' @param seed Whole number, or `NULL` to go on from the present random numbers.
#' @param sigma,... Not used.
#' @return * `fixef()`: the intercept and the coefficients of `conditions`.
#' * `ranef()`: a list of data frames, for `participant`, `stimulus` and each
#'   of `groups`, with each one's intercept and slopes.
#' * `VarCorr()`: a data frame of `grp`, `var1`, `var2`, `vcov` and `sdcor`, as
#'   `as.data.frame()` makes of lme4's.
#' * `sigma()`: the residual standard deviation. As in lme4, that includes
#'   taste if nobody rated a stimulus twice.
#' * `simulate()`: a data frame with a column for each set of ratings, and a row
#'   for each of the data's. Each set has new people, stimuli and groups. A
#'   rating that was missing or left out is `NA`. Its attribute `seed` is as in
#'   [stats::simulate()].
#' @examples
#' set.seed(1)
#' trials <- i3_simulate(20, 2, 16, condition = "within", effect = 0.5)
#' fit <- i3_mixed(trials, conditions = ~condition, h = 2)
#' fixef(fit)
#' VarCorr(fit)
#' head(simulate(fit, 2))
#' @examplesIf rlang::is_installed("emmeans")
#' emmeans::emmeans(fit, ~condition)
#' @export
fixef.i3_mixed <- function(object, ...) {
  fixed <- fixed_effects(check_ratings_fit(object, "i3_mixed"))
  drop(fixed$users %*% fixed$estimate)
}

#' @rdname fixef.i3_mixed
#' @export
ranef.i3_mixed <- function(object, ...) {
  fit <- check_ratings_fit(object, "i3_mixed")
  trials <- fit$trials
  intercepts <- c(
    list(
      person = fit$level - fit$offset - fit$coefficients[[1]],
      stimulus = fit$stimulus_effect
    ),
    lapply(fit$groups, `[[`, "effect")
  )
  for (side in names(Filter(function(group) !is.na(group$over), fit$groups))) {
    over <- fit$groups[[side]]$over
    intercepts[[over]] <- intercepts[[over]] -
      pick(intercepts[[side]], unit_levels(trials, over, side), 0)
  }
  sides <- fitted_sides(fit)
  tables <- lapply(sides, function(side) {
    slopes <- side_slopes(fit, side)
    labels <- label_text(side_labels(trials, side))
    values <- matrix(c(intercepts[[side]], slopes$estimates), length(labels))
    table <- data.frame(values, row.names = labels)
    rlang::set_names(table, c("(Intercept)", slopes$names))
  })
  rlang::set_names(tables, vapply(sides, side_name, "", trials = trials))
}

fitted_sides <- function(fit) {
  setdiff(random_sides(fit$trials), sub("level", "person", fit$held))
}

#' @rdname fixef.i3_mixed
#' @export
VarCorr.i3_mixed <- function(x, sigma = 1, ...) {
  fit <- check_ratings_fit(x, "i3_mixed")
  intercepts <- c(
    person = fit$sd[["level"]], stimulus = fit$sd[["stimulus"]],
    vapply(fit$groups, `[[`, double(1), "sd")
  )
  sides <- lapply(fitted_sides(fit), function(side) {
    own <- side_slopes(fit, side)
    sd <- sqrt(diag(own$covariance))
    pairs <- which(upper.tri(own$covariance) & own$covariance != 0)
    pairs <- arrayInd(pairs, dim(own$covariance))
    covariance <- own$covariance[pairs]
    data.frame(
      grp = side_name(fit$trials, side),
      var1 = c("(Intercept)", own$names, own$names[pairs[, 1]]),
      var2 = c(rep(NA_character_, 1 + length(sd)), own$names[pairs[, 2]]),
      vcov = c(intercepts[[side]]^2, sd^2, covariance),
      sdcor = c(
        intercepts[[side]], sd, covariance / (sd[pairs[, 1]] * sd[pairs[, 2]])
      )
    )
  })
  others <- c(
    taste = "participant:stimulus", runs = "participant:run", drift = "drift",
    scale = "scale", shared_taste = "shared_taste"
  )
  kept <- setdiff(names(fit$sd), held_parts(fit$held))
  others <- others[names(others) %in% kept]
  sd <- unname(c(fit$sd[names(others)], residual_sd(fit)))
  vctrs::vec_rbind(!!!sides, data.frame(
    grp = c(unname(others), "Residual"),
    var1 = c(rep("(Intercept)", length(others)), NA), vcov = sd^2, sdcor = sd
  ))
}

#' @rdname fixef.i3_mixed
#' @export
sigma.i3_mixed <- function(object, ...) {
  residual_sd(check_ratings_fit(object, "i3_mixed"))
}

#' @rdname fixef.i3_mixed
#' @export
simulate.i3_mixed <- function(object, nsim = 1, seed = NULL, ...) {
  fit <- check_ratings_fit(object, "i3_mixed")
  check_no_dots(...)
  nsim <- check_number(nsim, 1, 1e6, whole = TRUE)
  if (is.null(seed)) {
    if (!exists(".Random.seed", globalenv())) stats::runif(1)
    state <- get(".Random.seed", globalenv())
  } else {
    withr::local_seed(check_number(seed, whole = TRUE))
    state <- structure(seed, kind = as.list(RNGkind()))
  }
  trials <- fit$trials
  sets <- lapply(seq_len(nsim), function(set) {
    replace(draw_like(fit, trials), is.na(trials$rating), NA)[order(trials$row)]
  })
  names(sets) <- paste0("sim_", seq_len(nsim))
  structure(data.frame(sets), seed = state)
}

#' @export
formula.i3_mixed <- function(x, ...) {
  check_fit(x, "i3_mixed")
  fixed <- rlang::f_rhs(x$settings$conditions %||% quote(~1))
  rlang::new_formula(as.name(x$columns$rating), fixed, globalenv())
}

#' @importFrom nlme fixef
#' @export
nlme::fixef

#' @importFrom nlme ranef
#' @export
nlme::ranef

#' @importFrom nlme VarCorr
#' @export
nlme::VarCorr

#' @importFrom stats sigma simulate
NULL
