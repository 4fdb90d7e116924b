# A term of the mixed model is a list of some of these functions:
#
# * `lacks(study)`: `NULL`, or what the study would need for it, in words.
# * `parameters(study)`: its `parameters()`, named "term" or "term:more".
# * `nodes(study)`: a named list of `node_set()`s.
# * `df(study)`: how many parameters it has that are not among those.
# * `enough(df, study)`: the fall in deviance that keeps it, if not
#   `clear_gain()`.
# * `needed(study)`: must it be kept, whatever it gains?
#
# What is not normal or not linear in a term is a site of src/mixed/site.h.
mixed_terms <- function() {
  list(
    mean = mean_term, groups = groups_term, scale = scale_term,
    level = level_term, stimulus = stimulus_term, drift = drift_term,
    runs = runs_term, first_trial = first_trial_term, noise = noise_term,
    spread = spread_term, shared_taste = shared_taste_term,
    conditions = conditions_term, mirror = mirror_term
  )
}

# The terms that the evidence for carry-over always allows for, and all those
# that `allow_for` can name.
guard_terms <- c("drift", "runs", "first_trial", "scale", "noise", "spread")
optional_terms <- c(guard_terms, "shared_taste")

# Differences between raters weigh the ratings: by how quiet each person is, and
# by how people's views of the stimuli covary. That can shrink an effect of
# conditions or even reverse it, so an experiment does not usually have them.
usual_terms <- function(study) {
  raters <- c("scale", "noise", "shared_taste")
  setdiff(optional_terms, if (!is.null(study$slopes)) raters)
}

#' Those of some terms that a study can have
#' @param terms Character vector.
#' @param study List from `mixed_study()`.
#' @noRd
possible_terms <- function(terms, study) {
  setdiff(terms, names(unmet_needs(terms, study)))
}

unmet_needs <- function(terms, study) {
  unlist(lapply(mixed_terms()[terms], function(term) term$lacks(study)))
}

plain_terms <- function(study) {
  c(
    "mean", setdiff(c("level", "stimulus"), study$held),
    if (!is.null(study$groups)) "groups",
    if (!is.null(study$slopes)) "conditions"
  )
}

# The variance of one of the study's own parts, from its rough start.
part_variance <- function(study, name, start = study$start[[name]]) {
  variances(name, start, 0.02 * study$start$error)
}

mean_term <- list(df = function(study) 1L, nodes = function(study) {
  list(
    mean = fixed_nodes(
      1, value = study$pool$mean %||% NA, baseline = list(link(1))
    )
  )
})

level_term <- list(
  parameters = function(study) part_variance(study, "level"),
  nodes = function(study) {
    list(level = person_nodes(study, "level",
      links = c(
        list(scale = link(seq_len(study$n_people), 1, "scale:level")),
        group_links(study, "person")
      ),
      baseline = list(link(study$trials$person))
    ))
  }
)

stimulus_term <- list(
  parameters = function(study) part_variance(study, "stimulus"),
  nodes = function(study) {
    known <- study$pool$effect
    list(stimulus = stimulus_nodes(study, "stimulus",
      value = known %||% NA, base = if (is.null(known)) 0 else Inf,
      links = group_links(study, "stimulus"),
      cell = list(link(study$trials$cells$stimulus))
    ))
  }
)

# Faster change than this is what lags are for.
fastest_drift <- 10

# The average of drift over a series is hard to tell from the person's level. If
# it may be slower than half the series, it tends to take the level's place.
slowest_drift <- function(study) {
  max(study$n_trials / 2, 1.2 * fastest_drift)
}

# The correlation of neighbours, where it falls by a factor of e in `trials`.
drift_carry <- function(trials) {
  exp(-1 / trials)
}

# A stationary first-order process.
drift_term <- list(
  # Drift that is left out passes for carry-over, so the bar is low. It is half
  # of AIC's, as a variance cannot go below zero and gains half as much by luck.
  enough = function(df, study) df,
  lacks = function(study) {
    needs_an_order(study) %||%
      if (max(study$n_rated) < fastest_drift) "ten trials from a participant"
  },
  parameters = function(study) {
    ends <- c(fastest_drift, slowest_drift(study))
    join_parameters(
      part_variance(study, "drift", 0.05 * study$start$error),
      parameters("drift:carry", drift_carry(sqrt(prod(ends))),
        drift_carry(ends[[1]]), drift_carry(ends[[2]]),
        sign = -1L, offset = 1
      )
    )
  },
  nodes = function(study) {
    person <- study$trials$person
    first <- differs(person)
    trial <- seq_along(person)
    before <- replace(trial - 1L, first, NA)
    list(drift = node_set(length(person), "drift",
      owner = person, baseline = list(link(trial)),
      carry = c("drift:carry", NA)[first + 1],
      links = list(drift = link(before, parameter = "drift:carry"))
    ))
  }
)

runs_term <- list(
  lacks = function(study) {
    if (max(study$n_runs) < 2) "a `run` column, and a participant with two runs"
  },
  parameters = function(study) {
    part_variance(study, "runs", 0.1 * study$start$error)
  },
  nodes = function(study) {
    runs <- sittings(study$trials)
    if (!has_chained_runs(study)) {
      return(list(runs = node_set(length(runs$person), "runs",
        owner = runs$person, place = "person", baseline = list(link(runs$index))
      )))
    }
    by_run <- order(runs$index)
    before <- c(NA, by_run)[order(by_run)]
    first <- !duplicated(runs$index)
    list(runs = node_set(length(first), c(NA, "runs")[first + 1],
      base = probe_variance * !first, owner = study$trials$person,
      baseline = list(link(seq_along(first))),
      links = list(runs = link(replace(before, first, NA)))
    ))
  }
)

# A node for each of many runs would cost their number cubed. So each trial gets
# a node, which all but copies the one before it in its run.
has_chained_runs <- function(study) {
  max(study$n_runs) > 16
}

# The first rating of a run often stands apart, as the first of a series of
# painful stimuli does. No lag reaches it, so without this fixed effect the lags
# would mimic the step by moving all the stimulus effects one way and the mean
# the other. Where they still do, each trial that lacks some lags gets a shift.
# Those have a wide prior, since a few runs could all be at one end there.
first_trial_term <- list(
  lacks = function(study) {
    rating <- study$trials$rating
    first <- study$trials$depth[!is.na(rating)] == 0
    needs_an_order(study) %||% if (min(sum(first), sum(!first)) < 3) {
      "three runs, over all participants"
    } else if (is_separated(study$family, rating[!is.na(rating)], first)) {
      "first ratings, and later ones, that are not all at one end of the scale"
    }
  },
  nodes = function(study) {
    known <- study$pool$first_trial
    n <- if (is.null(known)) max(study$most_lags, 1) else length(known)
    depths <- seq_len(n) - 1
    list(first_trial = fixed_nodes(length(depths),
      base = ifelse(depths == 0 | !is.null(known), Inf, 25),
      value = known %||% NA,
      baseline = list(link(match(study$trials$depth, depths)))
    ))
  }
)

# Each person stretches the stimulus effects by 1 plus a normal node. Their
# level may go with it, or the stimulus effects would move to mimic that.
scale_term <- list(
  lacks = function(study) needs_a_group(study),
  parameters = function(study) {
    join_parameters(
      # Beyond an SD of 1 the stretches no longer say which way is up.
      replace(variances("scale", 0.05, 0.005), "upper", 1),
      parameters(
        c("scale:level", names(stimulus_columns(study$trials))), prior = 0.1
      )
    )
  },
  nodes = function(study) {
    cells <- study$trials$cells
    columns <- stimulus_columns(study$trials)
    list(scale = person_nodes(study, "scale", cell = if (is.null(study$pool)) {
      lapply(names(columns), function(x) link(cells$person, columns[[x]], x))
    } else {
      list(link(cells$person, study$pool$effect[cells$stimulus]))
    }))
  }
)

# A factor on the variances of each person's taste and error.
noise_term <- list(
  df = function(study) 1L,
  lacks = function(study) {
    if ("level" %in% study$held) "two participants, and two ratings from one"
  }
)

# More factors than this did not predict held-out ratings any better.
most_factors <- 4L

factor_names <- function(k, part = "shared_taste") {
  sprintf("%s:%d", part, seq_len(k))
}

# A few standard normal factors over stimuli, on which each person has loadings.
# The factors are always loose: they would multiply the exact solver's cost.
shared_taste_term <- list(
  lacks = function(study) needs_a_group(study),
  parameters = function(study) {
    part_variance(study, factor_names(most_factors), 0.1 * study$start$error)
  },
  nodes = function(study) {
    known <- study$pool$factors
    names <- factor_names(ncol(known) %||% most_factors)
    loadings <- lapply(seq_along(names), function(k) {
      person_nodes(study, names[[k]], cell = if (!is.null(known)) {
        list(link(study$trials$cells$person, known[, k]))
      })
    })
    factors <- if (is.null(known)) {
      one <- stimulus_nodes(study, NA, "root", base = 1)
      rlang::rep_named(factor_names(most_factors, "factor"), list(one))
    }
    c(rlang::set_names(loadings, names), factors)
  }
)

needs_a_group <- function(study) {
  if (any(c("stimulus", "level", "cell") %in% study$held) ||
    sum(study$n_rated > 0) < 3) {
    "three participants, and stimuli that they share"
  }
}

needs_an_order <- function(study) {
  if (isTRUE(study$trials$unordered)) "a `trial` column"
}
