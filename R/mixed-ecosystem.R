#' A mixed fit in the terms of lme4 and emmeans
#'
#' The functions that read other mixed models read these too. So do
#' `emmeans::emmeans()`, `pairs()` and `emmeans::joint_tests()`, with
#' Satterthwaite's degrees of freedom, on a fit that has `conditions`. On an
#' ordinal or monotone scale all of these are latent, but for `simulate()`. Give
#' `emmeans()` `mode = "rating"` or `type = "response"` for the expected
#' ratings.
#'
#' Slopes are given for neutral codes of each term, whatever the contrasts of
#' the fixed effects: centred, uncorrelated in a balanced design, and with a
#' standard deviation of 1. A slope's variance is then what it adds to that of a
#' rating.
#'
#' @param object,x A fit from [i3_mixed()].
#' @param nsim Whole number of sets of ratings.
#' @param seed Whole number, or `NULL` to go on from the present random numbers.
#' @param sigma,... Not used.
#' @return * `fixef()`: the intercept and the coefficients of `conditions`.
#' * `ranef()`: a list of the data frames `participant` and `stimulus`, with
#'   each one's intercept and slopes.
#' * `VarCorr()`: a data frame of `grp`, `var1`, `var2`, `vcov` and `sdcor`, as
#'   `as.data.frame()` makes of lme4's.
#' * `sigma()`: the standard deviation of the errors.
#' * `simulate()`: a data frame with a column for each set of ratings, and a row
#'   for each of the data's. Each set has new people and new stimuli. A rating
#'   that was missing or left out is `NA`.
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
  fixed_effects(check_ratings_fit(object, "i3_mixed"))$estimate
}

#' @rdname fixef.i3_mixed
#' @export
ranef.i3_mixed <- function(object, ...) {
  fit <- check_ratings_fit(object, "i3_mixed")
  table <- function(side, intercepts, labels) {
    slopes <- side_slopes(fit, side)
    out <- data.frame(intercepts, row.names = label_text(labels))
    out[slopes$names] <- asplit(slopes$estimates, 2)
    rlang::set_names(out, c("(Intercept)", slopes$names))
  }
  levels <- fit$level - fit$offset - fit$coefficients[[1]]
  list(
    participant = table("person", levels, fit$trials$participants),
    stimulus = table("stimulus", fit$stimulus_effect, fit$trials$stimuli)
  )
}

#' @rdname fixef.i3_mixed
#' @export
VarCorr.i3_mixed <- function(x, sigma = 1, ...) {
  fit <- check_ratings_fit(x, "i3_mixed")
  groups <- c(
    level = "participant", stimulus = "stimulus",
    taste = "participant:stimulus", runs = "participant:run", drift = "drift",
    scale = "scale", shared_taste = "shared_taste", error = "Residual"
  )
  sd <- fit$sd[intersect(names(groups), names(fit$sd))]
  plain <- data.frame(
    grp = unname(groups[names(sd)]),
    var1 = ifelse(names(sd) == "error", NA, "(Intercept)"),
    var2 = NA_character_, vcov = unname(sd)^2, sdcor = unname(sd)
  )
  slopes <- Map(function(side, group) {
    own <- side_slopes(fit, side)
    sd <- sqrt(diag(own$covariance))
    pairs <- which(upper.tri(own$covariance) & own$covariance != 0)
    pairs <- arrayInd(pairs, dim(own$covariance))
    data.frame(
      grp = rep(group, length(sd) + nrow(pairs)),
      var1 = c(own$names, own$names[pairs[, 1]]),
      var2 = c(rep(NA_character_, length(sd)), own$names[pairs[, 2]]),
      vcov = c(sd^2, own$covariance[pairs]),
      sdcor = c(sd, own$covariance[pairs] / (sd[pairs[, 1]] * sd[pairs[, 2]]))
    )
  }, c("person", "stimulus"), c("participant", "stimulus"))
  table <- vctrs::vec_rbind(plain, !!!unname(slopes))
  vctrs::vec_slice(table, order(match(table$grp, groups)))
}

#' @rdname fixef.i3_mixed
#' @export
sigma.i3_mixed <- function(object, ...) {
  check_ratings_fit(object, "i3_mixed")$sd[["error"]]
}

#' @rdname fixef.i3_mixed
#' @export
simulate.i3_mixed <- function(object, nsim = 1, seed = NULL, ...) {
  fit <- check_ratings_fit(object, "i3_mixed")
  check_no_dots(...)
  nsim <- check_number(nsim, 1, 1e6, whole = TRUE)
  if (!is.null(seed)) withr::local_seed(check_number(seed, whole = TRUE))
  trials <- fit$trials
  sets <- lapply(seq_len(nsim), function(set) {
    replace(draw_like(fit, trials), is.na(trials$rating), NA)[order(trials$row)]
  })
  data.frame(rlang::set_names(sets, paste0("sim_", seq_len(nsim))))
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
