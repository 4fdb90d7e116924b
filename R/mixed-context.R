# A trial that is left out of the analysis still pulls on the next ones, and
# shows where its person's drift has got to. So it has an equation, for its
# score. In place of the level it has a height that is all but free for each
# person, and in place of a cell an impression of its own, so that it has no say
# in any level, stimulus, condition or cut. Its taste and its error have one
# variance.

# The SD of those heights is five times the ratings'.
context_level_variance <- 25

context_sets <- function(study) {
  person <- study$trials$person[left_out(study$trials)]
  if (length(person) > 0) {
    list(
      context_level = person_nodes(study, NA, base = context_level_variance),
      context_mean = node_set(
        length(person), base = Inf, owner = person, value = 0
      ),
      context = node_set(length(person), "context",
        owner = person, links = list(context_mean = link(seq_along(person)))
      )
    )
  }
}

#' What the trials that are left out say by themselves
#'
#' @param score Double vector over trials, on the latent scale.
#' @param study List from `with_family()`.
#' @return List: each stimulus's `effect`; each such trial's `mean` impression,
#'   by the others; and the least `deviance` of their scores, with no drift or
#'   lags. A likelihood leaves that out, and so is of the analysed ratings.
#' @noRd
context_alone <- function(study, score) {
  trials <- study$trials
  out <- left_out(trials)
  given <- !is.na(score[out])
  stimulus <- trials$stimulus[out]
  own <- replace(score[out] - mean(score[out][given]), !given, 0)
  sums <- group_sums(own, stimulus, study$n_stimuli)
  counts <- tabulate(stimulus[given], study$n_stimuli) + 1
  mean <- (sums[stimulus] - own) / (counts[stimulus] - given)

  person <- trials$person[out][given]
  left <- (score[out] - mean)[given]
  n <- tabulate(person, study$n_people)
  height <- group_sums(left, person, study$n_people) / pmax(n, 1)
  within <- sum((left - height[person])^2)
  deviance <- function(log_variance) {
    variance <- 2 * exp(log_variance)
    between <- variance + n * context_level_variance
    within / variance + sum(
      n * log(2 * pi * variance) + log(between / variance) +
        n * height^2 / between
    )
  }
  best <- stats::optimize(deviance, log(context_bounds), tol = 1e-8)
  list(effect = sums / counts, mean = mean, deviance = best$objective)
}

# One such trial for each person says nothing of their variance.
context_bounds <- c(0.01, 100)
