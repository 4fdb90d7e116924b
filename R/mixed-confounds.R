#' Refuse conditions that the ratings at hand cannot tell from something else
#'
#' @inheritParams mixed_study
#' @noRd
check_conditions <- function(trials, call) {
  rated <- !is.na(trials$rating)
  z <- neutral_columns(trials)[rated, , drop = FALSE]
  coding <- trials$codings$conditions
  if (qr(cbind(1, z))$rank <= ncol(z)) {
    abort_judgr(
      "empty_cell", "Some of the conditions have no ratings.",
      call = call
    )
  }
  for (side in setdiff(random_sides(trials), "stimulus")) {
    n <- length(rated_units(trials, side))
    if (n > 1 && between_df(trials, side) >= n - 1) {
      constant <- colSums(within_units(trials, side)^2) == 0
      between <- unique(coding$labels[coding$term[constant]])
      abort_confounded(side_name(trials, side), dQuote(between, FALSE), call)
    }
  }
}

abort_confounded <- function(unit, terms, call) {
  abort_judgr("confounded", c(
    "{.arg conditions} is confounded with {unit}: there is only one {unit} for
     each value of {if (length(terms) > 0) terms else 'its terms'}.",
    i = "Its effect could be that {unit}'s own. A test needs two or more in some
         condition."
  ), call = call)
}

# A term is confounded with something that explains over half of its variance.
confounded_share <- 0.5

#' Doubts about conditions that go with the order of the trials
#' @param fit An `i3_mixed`.
#' @return List of `doubt()`s.
#' @noRd
condition_doubts <- function(fit) {
  trials <- fit$trials
  out <- left_out(trials) & !is.na(given_ratings(trials))
  unknown <- sum(trials$covariates$unknown & !is.na(trials$rating))
  c(
    if (!is.null(fit$conditions) && !isTRUE(trials$unordered)) {
      order_doubts(trials)
    },
    if (any(out)) {
      doubt(
        "context_only",
        "{sum(out)} rating{?s} {?lacks/lack} a value in
        `conditions`, and {?is/are} left out of the analysis, except as context
        for the next trials.",
        trials$participants[trials$person[out]]
      )
    },
    if (unknown > 0 && fit$h > 0) {
      doubt(
        "carryover_unknown",
        "{unknown} rating{?s} {?lacks/lack} a value in
        `carryover`, and {?is/are} given the average pull."
      )
    }
  )
}

order_doubts <- function(trials) {
  rated <- !is.na(trials$rating)
  person <- trials$person[rated]
  within <- within_units(trials, "person")
  coding <- trials$codings$conditions
  # The terms whose variation within people some fitted values explain, beyond
  # what that many values would explain by chance.
  explained <- function(fitted, df) {
    left <- colSums((within - fitted)^2) / max(nrow(within) - df, 1)
    total <- colMeans(within^2)
    found <- df < nrow(within) & left < (1 - confounded_share) * total
    unique(coding$labels[coding$term[found]])
  }
  by_means <- function(group) {
    explained(apply(within, 2, stats::ave, group), length(unique(group)))
  }
  counts <- tabulate(trials$person)
  place <- sequence(counts)[rated]
  runs <- sittings(trials)
  by_run <- by_means(sequence(tabulate(runs$person))[runs$index][rated])
  trend <- qr(outer(place / counts[person], 0:3, "^"))
  by_time <- setdiff(explained(qr.fitted(trend, within), 4), by_run)
  by_place <- setdiff(by_means(place), c(by_run, by_time))
  c(
    if (length(by_run) > 0) {
      doubt("confounded_run", "{.val {by_run}} {?is/are} confounded with run:
        most participants met the conditions in the same runs. The effect cannot
        be told from practice, fatigue or anything else that changed between
        runs.")
    },
    if (length(c(by_time, by_place)) > 0) {
      doubt("confounded_order", "{.val {c(by_time, by_place)}} {?is/are}
        confounded with trial order: most participants met the conditions at the
        same points of the session. The effect cannot be told from
        {if (length(by_time) > 0) 'practice or fatigue' else 'that of the place
        in the sequence'}.")
    }
  )
}

# Of the trials whose stimulus others saw too, do nine in ten follow the
# stimulus that it followed for all of them?
has_fixed_order <- function(trials) {
  now <- which(trials$depth > 0)
  stimulus <- trials$stimulus[now]
  raters <- function(group) {
    tabulate(group[!duplicated(pair_ids(group, trials$person[now]))])[group]
  }
  everyone <- raters(stimulus)
  alike <- raters(pair_ids(stimulus, trials$stimulus[now - 1])) == everyone
  # Among few stimuli, each follows each for everyone.
  pairs <- vctrs::vec_unique_count(pair_ids(stimulus, trials$stimulus[now - 1]))
  isTRUE(mean(alike[everyone > 1]) > 0.9) &&
    pairs < vctrs::vec_unique_count(stimulus)^2 / 2
}
