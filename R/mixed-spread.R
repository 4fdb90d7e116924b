# Ratings that only vary more lie nearer the middle of a scale with ends, and on
# any scale their mean is less sure. So the log of the `error` variance is
# linear in the conditions, and so is a stretch of each `level` and `stimulus`
# effect. Taste goes with error where a cell is one trial, and else with the
# stimulus.
spread_term <- list(
  # Spread that is left out passes for an effect, so AIC is bar enough. With one
  # threshold the two are so alike that a spread kept by luck hides the effect.
  enough = function(df, study) {
    if (is_binary(study$family)) clear_gain(df) else 2 * df
  },
  needed = function(study) needs_spread(study$trials, study$family),
  lacks = function(study) if (is.null(study$slopes)) "`conditions`",
  parameters = function(study) {
    # A stretch that neared zero at a covariate's far end would let one unit
    # settle its effect. So its prior there has an SD of 0.3.
    z <- asplit(round(neutral_columns(study$trials), 5), 2)
    far <- covariate_columns(study$trials) | lengths(lapply(z, unique)) > 13
    prior <- ifelse(far, vapply(z, function(x) max(x^2), 1) / 0.3^2, 1)
    names <- spread_names(study, c("error", stretched_parts(study)))
    parameters(names, prior = ifelse(grepl(":error:", names), 1, prior))
  }
)

# Are some cells of the design much rarer than others, beyond about 3 to 5? A
# difference in spread too small to detect then still biases a test, which is
# why Welch's needs no test of variances first. A covariate has no such cells.
needs_spread <- function(trials, family) {
  z <- neutral_columns(trials)[!is.na(trials$rating), , drop = FALSE]
  cells <- vctrs::vec_unique_count(round(z, 5))
  !is_binary(family) && cells <= min(2^ncol(z), 4 * ncol(z)) &&
    mean(colMeans(rowSums(z^2) * z)^2) > 0.25
}

spread_names <- function(study, parts) {
  n <- ncol(study$trials$covariates$conditions)
  sprintf("spread:%s:%d", rep(parts, each = n), seq_len(n))
}

# With one threshold, a stretch of everything is the same as a shift.
stretched_parts <- function(study) {
  if ("spread" %in% study$terms && !is_binary(study$family)) {
    setdiff(c("level", "stimulus"), study$held)
  }
}

#' Links that add the stretches to some nodes
#' @param units List of integer vectors over the nodes: their `person`,
#'   `stimulus` or `cell`. The parts of those that are absent are left out.
#' @param average Function from a vector over trials to one over the nodes.
#' @inheritParams with_terms
#' @noRd
stretch_links <- function(study, units, average = identity) {
  parents <- c(person = "level", stimulus = "stimulus", cell = "cell")
  do.call(c, lapply(names(units), function(unit) {
    part <- if (unit == "person") "level" else "stimulus"
    if (part %in% stretched_parts(study)) {
      z <- asplit(neutral_columns(study$trials), 2)
      links <- Map(function(name, column) {
        link(units[[unit]], average(as.vector(column)), name)
      }, spread_names(study, part), z)
      rlang::set_names(links, rep(parents[[unit]], length(z)))
    }
  }))
}

# A fitted model's coefficients of the neutral columns, by part.
spread_effects <- function(model, study) {
  parts <- rlang::set_names(c("error", "level", "stimulus"))
  lapply(parts, function(part) {
    names <- spread_names(study, part)
    pick(unname(model$parameters), match(names, names(model$parameters)), 0)
  })
}
