#' Paragraphs on the model of a mixed fit: its scale and terms, and its lags
#' @inheritParams report_model
#' @noRd
report_mixed_methods <- function(fit, style) {
  experiment <- !is.null(fit$conditions)
  effects <- random_effects(fit)
  random <- c(
    effects[!names(effects) %in% fit$held],
    report_groups(fit, style)
  )
  c(
    paragraph(
      paste0(
        "We fitted a mixed model by ", if (experiment) "restricted ",
        "maximum likelihood in ", report_software(),
        if (!experiment) {
          ", to estimate each participant's impression of each stimulus"
        },
        "."
      ),
      family_kind(fit$family)$method(fit$family),
      if (has_latent_scale(fit)) {
        paste0(
          "The latent scale was given the mean and standard deviation of the ",
          "ratings", if (!experiment) {
            paste(
              ". Weights and standard deviations are on that scale;",
              "impressions and norms are expected ratings"
            )
          }, "."
        )
      },
      if (length(random) > 0) {
        paste0("There were random intercepts for ", report_list(random), ".")
      } else {
        "The design allowed no random intercepts."
      },
      if (experiment) report_condition_terms(fit, style),
      report_mixed_terms(fit), report_approximations(fit)
    ),
    paragraph(report_mixed_lags(fit, style))
  )
}

random_effects <- function(fit) {
  effects <- c(
    level = "participant", stimulus = "stimulus",
    taste = "participant by stimulus"
  )
  effects[!names(effects) %in% absent_parts(fit)]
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
  ratings = "expectation propagation (Minka, 2001)",
  products = "expectation propagation (Minka, 2001)",
  people = "Laplace's method", loose = "belief propagation"
)

report_approximations <- function(fit) {
  words <- approximation_words
  used <- unique(words[names(words) %in% fit$approximations])
  if (length(used) > 0) {
    paste0("The likelihood was approximated by ", report_list(used), ".")
  }
}

report_mixed_terms <- function(fit) {
  words <- term_descriptions
  if (is.null(fit$columns$run)) words <- sub(" of a run", "", words)
  c(
    if (length(fit$terms) > 0) {
      sentence("The model also allowed for {unname(words[fit$terms])}.")
    },
    if (length(fit$first_trial) > 1) {
      sentence(
        "Each of the first {length(fit$first_trial)} trials had such a shift."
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

# How the terms were chosen. Those that were kept have just been named.
report_term_choice <- function(fit) {
  always <- !is.null(fit$spread) && needs_spread(fit$trials, fit$family)
  tried <- setdiff(fit$tried, if (always) "spread")
  dropped <- unname(term_names[setdiff(tried, fit$terms)])
  lenient <- c(
    drift = "lower the deviance by more than 2",
    spread = if (!is_binary(fit$family)) "lower AIC"
  )
  lenient <- lenient[names(lenient) %in% tried]
  rule <- c(
    if (length(tried) > length(lenient)) {
      "improve the likelihood at the .01 level"
    },
    lenient
  )
  if (length(rule) > 1) {
    rule[names(lenient)] <- paste0(lenient, " (for ", names(lenient), ")")
  }
  c(
    if (length(tried) > 0) {
      paste0(
        if (length(fit$terms) > 0) "These" else "Further",
        " terms were chosen from the data: each had to ",
        paste(rule, collapse = ", or to "), "."
      )
    },
    if (always) {
      "Spread was kept without a test, as the design was unbalanced."
    },
    if (length(dropped) > 0) {
      sentence("{cli::qty(dropped)}{?A term/Terms} for {dropped} {?was/were}
                tried and not kept.")
    }
  )
}

# Without repeats, they say nothing of the impressions, and the norms lead.
report_mixed_variances <- function(fit, style) {
  if ("taste" %in% fit$held) {
    return(NULL)
  }
  effects <- c(
    random_effects(fit),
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
    format_fixed(c(group_sds(fit), sd), rating_decimals(fit)), "for",
    c(style$label(fit$settings$groups), effects[names(sd)])
  )
  c(
    paste0(
      "Standard deviations, in ", points_word(fit), ", were ",
      report_list(sizes), "."
    ),
    sentence("The estimated reliability of the impressions was
              {format_unit(glance(fit)$reliability)}.")
  )
}
