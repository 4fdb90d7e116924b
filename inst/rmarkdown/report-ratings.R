# The tables and figures of a rating study.

say_flagged_raters <- function(study, table = TRUE) {
  raters <- study$raters
  say_exclusions(
    study$trials, sum(raters$flagged), counted(nrow(raters), "participant"),
    "gave ratings that looked constant, random, reversed, out of range or
     mostly missing"
  )
  if (table) flagged_table(study)
}

flagged_table <- function(study) {
  if (any(study$raters$flagged)) {
    flagged <- study$raters[study$raters$flagged, ]
    flagged$reason <- gsub(" -", " \u2212", flagged$reason)
    apa_table(
      flagged, "Flagged Participants",
      c("participant", "reason", Ratings = "n"),
      "Agreement is the correlation with the other participants' mean ratings.",
      max_rows = 200
    )
  }
}

term_text <- function(term) gsub(":", " \u00d7 ", gsub("`", "", term))

contrast_text <- function(rows) {
  text <- ifelse(
    is.na(rows$from), "per unit", paste(rows$to, "\u2212", rows$from)
  )
  replace(text, !rows$type %in% c("main", "simple"), NA)
}

# The columns that give the sizes of some contrasts.
size_columns <- function(rows) {
  c(
    Contrast = "contrast", if (!all(is.na(rows$given))) c(Given = "given"),
    if (!all(is.na(rows$from))) c("*M*~1~" = "mean_to", "*M*~2~" = "mean_from"),
    "*b*" = "estimate", "conf.low", "conf.high"
  )
}

size_note <- function(fit, rows) {
  paste0(
    if (!all(is.na(rows$from))) {
      "*M*~1~ and *M*~2~ are the mean ratings of the contrast's two levels. "
    },
    "*b* is the size of the contrast",
    if (judgr::glance(fit)$family != "gaussian") ", on the latent scale", "."
  )
}

means_table <- function(fit) {
  means <- judgr::condition_means(fit)
  variables <- names(means)[seq_len(match("estimate", names(means)) - 1)]
  means[variables] <- lapply(means[variables], function(x) {
    if (is.numeric(x)) as.character(signif(x, 4)) else x
  })
  raw <- if (!anyNA(means$n)) c("n", "Raw *M*" = "baseline", "Raw *SD*" = "sd")
  apa_table(
    means, "Mean Ratings in Each Condition",
    c(variables, "*M*" = "estimate", "conf.low", "conf.high", raw),
    c(
      "*M* is the model's estimate, in the points of the rating scale.",
      if (!is.null(raw)) "*n* is the number of ratings."
    ),
    max_rows = 64
  )
}

# Each term's test, with its size if that is one number.
effects_table <- function(fit) {
  tests <- judgr::condition_tests(fit)
  sizes <- judgr::condition_contrasts(fit)
  sizes <- sizes[sizes$type != "simple", ]
  sizes <- sizes[match(ifelse(tests$df1 == 1, tests$term, NA), sizes$term), ]
  sizes$contrast <- contrast_text(sizes)
  sizes$d[is.na(sizes$from)] <- NA
  sizes[names(tests)] <- tests
  sizes$term <- term_text(sizes$term)
  some <- !all(is.na(sizes$estimate))
  apa_table(
    sizes, "Tests of the Effects",
    c(
      Effect = "term", if (some) size_columns(sizes),
      if (!all(is.na(sizes$d))) "d",
      "*F*" = "statistic", "df1", "df2", "p.value"
    ),
    c(
      if (some) size_note(fit, sizes),
      if ("interaction" %in% sizes$type) {
        "For an interaction, it is the difference between two simple effects."
      }
    )
  )
}

# The simple effects and the pairs of the terms that were clear.
follow_ups <- function(fit) {
  tests <- judgr::condition_tests(fit)
  rows <- judgr::condition_contrasts(fit)
  rows <- rows[rows$type == "simple" | !is.na(rows$p.adjusted), ]
  rows[rows$term %in% tests$term[tests$p.value < 0.05], ]
}

follow_up_title <- function(rows) {
  paste(collapse = " and ", c(
    if ("simple" %in% rows$type) "Simple Effects",
    if ("main" %in% rows$type) "Comparisons of Pairs"
  ))
}

follow_up_table <- function(fit, rows) {
  rows$contrast <- contrast_text(rows)
  adjusted <- !is.na(rows$p.adjusted)
  rows$p.value[adjusted] <- rows$p.adjusted[adjusted]
  long <- nrow(rows) > 70
  if (long) rows <- rows[order(rows$p.value), ]
  apa_table(
    rows, follow_up_title(rows),
    c(
      Effect = "effect", size_columns(rows), if (all(adjusted)) "d",
      "*t*" = "statistic", "df", "p.value"
    ),
    c(size_note(fit, rows), if (any(adjusted)) {
      "For three or more levels, *p* is adjusted by Holm's method, and the
       interval is not."
    }, if (long) "The rows are in order of *p*."),
    max_rows = 70
  )
}

# The Results of an experiment: its means, and then its effects.
say_experiment <- function(fit, reports) {
  more <- follow_ups(fit)
  say(
    coming("Figure"), " and ", coming("Table"), " show the mean ratings, and ",
    coming("Table", 2), " tests each effect.",
    if (nrow(more) > 0) {
      sprintf(
        " %s has the %s.", coming("Table", 3), tolower(follow_up_title(more))
      )
    },
    " The Appendix has the model's other estimates, and its residuals."
  )
  say_part(reports, "results")
  apa_figure(ggplot2::autoplot(fit, "means"), "Ratings in Each Condition")
  means_table(fit)
  effects_table(fit)
  if (nrow(more) > 0) follow_up_table(fit, more)
}

weights_table <- function(fit) {
  apa_table(
    judgr:::tidy_lags(fit), "The Pull of Earlier Trials",
    c(
      Source = "source", "Trials back" = "lag", Weight = "estimate",
      "conf.low", "conf.high"
    ),
    "Each weight is the change in a rating for one point more in its source.",
    decimals = 3
  )
}

norms_table <- function(fit, norms) {
  ranked_table(
    norms[order(-norms$norm), ], "Norms From Highest to Lowest",
    c(
      "stimulus", Raters = "n", "norm", "lower", "upper",
      "Raw *M*" = "baseline", "Raw *SD*" = "sd"
    ),
    decimals = judgr:::rating_decimals(fit)
  )
}

# The standard deviation of each random intercept and slope.
variances_table <- function(fit) {
  parts <- as.data.frame(judgr::VarCorr(fit))
  parts <- parts[is.na(parts$var2), ]
  parts$var1[parts$grp %in% c("scale", "shared_taste", "drift")] <- NA
  parts$grp <- term_text(sub("^shared_taste$", "shared taste", parts$grp))
  effect <- sub("(Intercept)", "intercept", parts$var1, fixed = TRUE)
  parts$var1 <- term_text(sub("[.]([0-9]+)$", ", contrast \\1", effect))
  parts$sd <- parts$sdcor
  apa_table(
    parts, "Standard Deviations of the Random Effects",
    c(Over = "grp", Effect = "var1", "sd"),
    c(
      if (judgr::glance(fit)$family != "gaussian") "All are latent.",
      if (any(!parts$var1 %in% c("intercept", NA))) {
        "A slope is for one standard deviation of its variable. For two equally
         common levels, that is half their difference."
      }
    ),
    max_rows = 100, decimals = judgr:::rating_decimals(fit)
  )
}

# norms_plan() on the same halves as a reliability(), so that the two agree.
plan_for <- function(fit, found) judgr:::plan_raters(fit, found, 0.9)

# Inches for the figure of the norms, and the figure, with names if they fit.
norms_height <- function(n) if (n > 70) 3.5 else max(3, 1.2 + 0.095 * n)

norms_figure <- function(fit) {
  plot <- ggplot2::autoplot(fit, "norms")
  if (judgr::glance(fit)$n_stimuli %in% 71:100) {
    plot <- plot + ggplot2::labs(y = "Stimuli, from lowest to highest") +
      ggplot2::theme(axis.text.y = ggplot2::element_blank())
  }
  say(coming("Figure"), " shows the norms, which the Appendix lists.")
  apa_figure(plot, "The Norms")
}

# The Appendix's account of a model, with the `norms` if they are wanted.
say_model_appendix <- function(fit, study, norms, figures = NULL, more = NULL) {
  mixed <- inherits(fit, "i3_mixed")
  lagged <- judgr::glance(fit)$h > 0
  say_appendix(
    c(
      if (!is.null(norms)) "the norms",
      if (any(study$raters$flagged)) "the participants who were flagged",
      if (mixed) "the random effects",
      if (lagged) "the weights of earlier trials", more
    ),
    c("the residuals", figures)
  )
  if (!is.null(norms)) norms_table(fit, norms)
  flagged_table(study)
  if (mixed) variances_table(fit)
  if (lagged) weights_table(fit)
  apa_figure(ggplot2::autoplot(fit, "residuals"), "Residuals")
}

validation_table <- function(fit) {
  gains <- judgr::i3_validate(fit)
  parts <- c(
    total = "Total", pooling = "Pooling across participants",
    raters = "Differences between raters", drift = "Drift",
    sequence = "Recent trials", impressions = "Re-estimated impressions",
    impressions_alone = "Total, from impressions alone"
  )
  gains$part <- parts[gains$part]
  apa_table(
    gains, "Percentage Reduction in Error on Held-Out Trials",
    c(Source = "part", Reduction = "reduction", "lower", "upper"),
    "Squared error is compared with that of mean ratings.", decimals = 1
  )
}
