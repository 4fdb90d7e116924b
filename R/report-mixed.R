#' Methods and results for a mixed fit
#' @inherit report_model params
#' @inherit report_i3 return
#' @noRd
report_mixed <- function(fit, style) {
  italic <- style$italic
  tried <- fit$tuning$grid$h[-1]
  effects <- c(
    level = "participant", stimulus = "stimulus",
    taste = "participant by stimulus"
  )
  effects <- effects[!names(effects) %in% absent_parts(fit)]
  random <- c(
    effects[!names(effects) %in% fit$held | is.null(fit$conditions)],
    report_groups(fit, style)
  )
  random <- if (length(random) > 0) {
    paste("random effects of", report_list(unname(random)))
  } else {
    "no random effects, which the design did not allow"
  }
  methods <- c(
    paste0(
      "We estimated each participant's impression of each stimulus with a ",
      "mixed model, fitted by ", if (!is.null(fit$conditions)) "restricted ",
      "maximum likelihood in ", report_software(), ", with ", random, "."
    ),
    family_kind(fit$family)$method(fit$family),
    if (has_latent_scale(fit)) {
      sentence(
        "The latent scale was given the mean and standard deviation of the
         ratings. Effects, weights and standard deviations are on that scale;
         impressions and norms are expected ratings."
      )
    },
    if (length(tried) == 0) {
      no_correction
    } else {
      sentence(
        "Following Mozer et al. (2011), each rating also depended on the
         impressions and ratings of the previous {italic('h')} trials."
      )
    },
    report_mixed_terms(fit), report_approximations(fit),
    if (length(tried) > 0) report_mixed_choice(fit, tried, italic),
    if (!is.null(fit$susceptibility)) {
      "The strength of this dependence could vary between participants."
    },
    if (is_averaged(fit)) {
      sentence("Only the influence that varied from trial to trial was removed,
                so impressions kept each participant's average level.")
    }
  )
  found <- fit$h > 0 && fit$evidence$p.value < 0.05
  list(methods = methods, results = c(
    if (found) report_pull(fit), report_mixed_test(fit, italic),
    if (fit$h > 0 && !found) report_pull(fit),
    if (!is.null(fit$susceptibility)) {
      sentence("Participants' susceptibility, with a mean of 1, had
                {italic('SD')} = {format_fixed(fit$susceptibility$sd)}.")
    },
    report_mixed_variances(fit, effects, style)
  ))
}

# Each group, with its number of levels and how it lies in the design.
report_groups <- function(fit, style) {
  trials <- fit$trials
  vapply(names(fit$groups), function(side) {
    nested <- function(inner, outer) !is.null(unit_levels(trials, inner, outer))
    words <- c(person = "participants", stimulus = "stimuli")
    words <- words[lengths(trials[words]) > 1]
    holds <- words[vapply(names(words), nested, TRUE, outer = side)]
    within <- words[vapply(names(words), nested, TRUE, inner = side)]
    paste0(
      style$label(side_name(trials, side)), " (",
      count_of(length(rated_units(trials, side)), "level"), ", ",
      if (length(holds) > 0) {
        paste("in which", report_list(holds), "were nested")
      } else if (length(within) > 0) {
        paste("nested in", report_list(within))
      } else {
        paste("crossed with", report_list(words))
      },
      ")"
    )
  }, character(1))
}

term_descriptions <- c(
  drift = "slow drift in each participant's level",
  runs = "a shift in level for each run",
  first_trial = "a shift on the first trial of a run",
  scale = "differences in how much of the scale participants used",
  noise = "differences in how noisy participants were",
  spread = "differences between conditions in the spread of the ratings",
  shared_taste = "tastes that some participants shared"
)

# The ways in which `approximations()` says that a likelihood is not exact.
approximation_words <- c(
  ratings = "expectation propagation for ratings that cover a range of latent
             values",
  products = "expectation propagation for differences in scale use or taste",
  people = "Laplace's method for differences in noise or susceptibility",
  loose = "belief propagation between participants and stimuli"
)

report_approximations <- function(fit) {
  words <- approximation_words
  used <- words[names(words) %in% fit$approximations]
  if (length(used) > 0) {
    paste0(
      "The likelihood was approximated, by ",
      report_list(gsub("\\s+", " ", unname(used))), "."
    )
  }
}

report_mixed_terms <- function(fit) {
  c(
    if (length(fit$terms) > 0) {
      sentence("The model allowed for {unname(term_descriptions[fit$terms])}.")
    },
    if (length(fit$first_trial) > 1) {
      sentence(
        "Each of a run's first {length(fit$first_trial)} trials had such a
         shift."
      )
    },
    if (length(fit$tried) > 0) report_term_choice(fit)
  )
}

term_names <- c(
  drift = "drift", runs = "shifts between runs",
  first_trial = "the first trial", scale = "scale use", noise = "noise",
  spread = "the spread in each condition", shared_taste = "shared taste"
)

report_term_choice <- function(fit) {
  lenient <- fit$tried %in% c("drift", if (!is_binary(fit$family)) "spread")
  always <- !is.null(fit$spread) && needs_spread(fit$trials, fit$family)
  kept <- function(terms, rule) {
    if (length(terms) > 0) {
      sentence("A term for {.or {unname(term_names[terms])}} was kept if it
                {rule}.")
    }
  }
  c(
    if (always) "Spread was kept because the conditions differed in size.",
    kept(setdiff(fit$tried[lenient], if (always) "spread"), "lowered AIC"),
    kept(fit$tried[!lenient], "improved the likelihood at the .01 level"),
    if (length(fit$terms) == 0) "None was kept."
  )
}

report_mixed_choice <- function(fit, tried, italic) {
  c(
    if (length(fit$settings$h) == 1) {
      sentence("We fixed {italic('h')} at {fit$h}.")
    } else if (fit$missing == "plain mean") {
      sentence(
        "We tried {italic('h')} = {report_values(tried)} and took the value with
         the least AIC, provided that it beat {italic('h')} = 0 at the .05 level
         in a likelihood-ratio test that allowed for this choice."
      )
    } else {
      sentence(
        "We tried {italic('h')} = {report_values(tried)}. If there was evidence
         of a sequential effect at the .05 level, {italic('h')} was chosen by
         corrected AIC, and otherwise it was 0."
      )
    },
    if (fit$missing == "integrated") report_guard(fit$evidence$allowed),
    if (!is.null(fit$search)) {
      "Each lag's score was centred on its mean over shuffled orders."
    }
  )
}

report_guard <- function(allowed) {
  allowed <- c(
    unname(term_names[allowed]),
    "differences between participants in the weights"
  )
  sentence("The sequential effect was tested by a score test that allowed for
            {allowed}.")
}

report_mixed_test <- function(fit, italic) {
  test <- fit$evidence
  if (is.null(test)) {
    return(NULL)
  }
  paste0(
    if (test$p.value < 0.05) {
      "Ratings depended on earlier trials"
    } else {
      "No sequential effect was found"
    },
    ", ",
    sentence(
      "\u03c7\u00b2({test$df}) = {format_fixed(test$statistic)},
       {if (test$candidates > 1) 'adjusted ' else ''}{italic('p')}
       {format_p(test$p.value)}"
    ),
    if (fit$h == 0) {
      ", so the impressions come from the model without lags."
    } else {
      paste0("; the model reached back ", count_of(fit$h, "trial"), ".")
    }
  )
}

report_mixed_variances <- function(fit, effects, style) {
  effects <- c(
    effects,
    drift = "drift", runs = "run", scale = "scale use",
    shared_taste = "shared taste", error = "error"
  )
  if (is_implausible(fit) && !absorbs_run_start(fit)) {
    return(NULL)
  }
  unsound <- if (absorbs_run_start(fit)) "stimulus"
  effects <- effects[names(effects) %in% setdiff(names(fit$sd), unsound)]
  sd <- reported_sds(fit)
  sd <- sd[intersect(names(effects), names(sd))]
  sizes <- paste(
    format_signif(c(group_sds(fit), sd)), "for",
    c(style$label(fit$settings$groups), effects[names(sd)])
  )
  c(
    paste0(
      "Standard deviations, in ", points_word(fit), ", were ",
      report_list(sizes), "."
    ),
    if (!"taste" %in% fit$held) {
      sentence("The estimated reliability of the impressions was
                {format_unit(glance(fit)$reliability)}.")
    }
  )
}
