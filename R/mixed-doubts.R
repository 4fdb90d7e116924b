#' Doubts about a mixed fit that come from the study's design
#' @param fit An `i3_mixed`.
#' @return List of `doubt()`s.
#' @noRd
mixed_design_doubts <- function(fit) {
  unfitted <- fit$unfitted
  c(
    # Tests of conditions need only the sum of taste and error.
    if ("taste" %in% fit$held && (is.null(fit$conditions) || fit$h > 0)) {
      doubt("single_pass", "Nobody rated a stimulus twice, so the variances of
        taste and error were held equal. That does not bear on the norms or on
        effects of conditions, but each person's own impressions
        {if (fit$h > 0) 'and the weights '}rest on it. For those, fit a pool who
        rated twice and decontaminate() the rest.")
    },
    if (!is.null(fit$evidence) && has_fixed_order(fit$trials)) {
      doubt("fixed_order", "Most stimuli came after the same stimulus for all
        who saw them, as in one fixed order. The pull on a stimulus can then
        hardly be told from its own effect, or from that of its condition.
        Randomise the order for each participant.")
    },
    pooling_doubts(fit),
    if (length(unfitted) > 0) {
      doubt("unfitted", "The fit could not allow for all that was asked:
        {paste(dQuote(names(unfitted), FALSE), 'needs', unfitted,
        collapse = '; ')}.")
    }
  )
}

pooling_doubts <- function(fit) {
  size <- ratings_size(fit$trials)
  experiment <- !is.null(fit$conditions)
  c(
    if (size$n_participants == 1) {
      doubt("one_participant", "With one participant nothing is pooled across
        people, and the taste variance includes the stimuli's.")
    } else if ("stimulus" %in% fit$held && !experiment) {
      doubt("unshared", "No two participants rated the same stimulus, so the
        taste variance includes the stimuli's.")
    },
    if (experiment && has_fixed_stimuli(fit$trials)) {
      doubt("fixed_stimuli", if (size$n_stimuli == 1) {
        "There is one stimulus, so the effects are known for it alone."
      } else {
        "The conditions tell each stimulus from every other, so their effects
         are those of these stimuli, and cannot be told from anything else in
         which they differ."
      })
    }
  )
}

zero_meanings <- c(
  stimulus = "no shared view of the stimuli is left to explain",
  taste = "participants have no views that are theirs alone",
  level = "participants have no lasting difference in level",
  susceptibility = "context pulls on all participants alike"
)

#' Doubts about a mixed fit that come from its estimates
#' @inherit mixed_design_doubts params return
#' @noRd
mixed_estimate_doubts <- function(fit) {
  sd <- c(fit$sd, susceptibility = fit$susceptibility$sd)
  zero <- setdiff(names(sd)[sd == 0], held_parts(fit$held))
  zero <- intersect(zero, names(zero_meanings))
  c(
    if (fit$noiseless) {
      doubt("noiseless", "The ratings have next to no error, as if repeats were
        copies. Standard errors and tests cannot be trusted.")
    },
    if (length(fit$failed) > 0) {
      doubt("simplified", "The model could not be fitted with
        {.or {sub('_', ' ', fit$failed)}}, and so is without
        {cli::qty(length(fit$failed))}{?it/them}.")
    },
    if ("separated" %in% fit$approximations) {
      doubt("separated", "In some condition every rating is at one end of the
        scale, so the data set no bound on its latent effect. A prior sets one:
        report the direction of that effect, and not its size.")
    },
    if (absorbs_run_start(fit)) {
      doubt("run_start", "The first ratings of a run differ from the rest in a
        way that lags do not explain. The intercept and the stimulus variance
        have absorbed that, so do not report them. Fit again with
        `allow_for = \"auto\"`.")
    } else if (is_implausible(fit)) {
      doubt("implausible", "The standard deviation for
        {names(which.max(fit$sd))}, {format_signif(max(fit$sd))}, is far beyond
        that of the ratings, so the variances mean little. Look for typing
        errors and missing-value codes with screen_raters(), or lower `h`.")
    },
    if (length(zero) > 0) {
      doubt("zero_variance", "The {zero} variance{?s} {?is/are} estimated at
        zero: as far as the data show, {zero_meanings[zero]}. Intervals take
        that as certain, and may be too narrow.")
    },
    if (fit$h > 0) weight_doubts(fit)
  )
}

weight_doubts <- function(fit) {
  left_out <- setdiff(
    c("drift", if (anyDuplicated(sittings(fit$trials)$person)) "runs"),
    fit$terms
  )
  if (fit$missing == "plain mean") {
    doubt("left_out", "This fit was saved by a release whose test and intervals
      did not allow for drift or for differences between raters, and often
      found carry-over where there was none. Fit it again with
      `update(fit, allow_for = \"auto\")`.")
  } else if (fit$evidence$p.value >= 0.05 && is.null(fit$carryover)) {
    doubt("unsupported_lags", "The fit has lags, but the test finds no evidence
      of carry-over. The weights may be chance, or drift that the fit does not
      allow for.")
  } else if (!identical(fit$settings$allow_for, "auto") &&
    length(left_out) > 0) {
    doubt("left_out", "The fit does not allow for {.or {left_out}}, so the
      weights include any that there may be.")
  }
}

# No part of a rating can vary much more than the bulk of the ratings do, unless
# a few wild values or near-cancelling weights inflate it. A slow drift seen
# over few trials can honestly reach twice their standard deviation.
is_implausible <- function(fit) {
  # A latent scale has the SD of all the ratings, however wild.
  if (has_latent_scale(fit)) {
    return(max(fit$sd) > 3 * stats::sd(fit$trials$rating, na.rm = TRUE))
  }
  rating <- fit$trials$rating[!is.na(fit$trials$rating)]
  bulk <- bulk_range(rating)
  usual <- stats::sd(rating[rating >= bulk[[1]] & rating <= bulk[[2]]])
  isTRUE(max(fit$sd) > 3 * usual)
}

#' The terms whose test would go the other way on the expected ratings
#'
#' The expected ratings are regressed on the conditions, and each term's
#' coefficients are tested by the delta method. A p value must cross the 5%
#' level and change fivefold, or a clear effect change its direction.
#'
#' @inherit mixed_design_doubts params return
#' @noRd
scale_doubt <- function(fit) {
  if (is.null(fit$fixed) || !has_latent_scale(fit)) {
    return(NULL)
  }
  coding <- fit$trials$codings$conditions
  rated <- !is.na(fit$trials$rating)
  x <- fit$trials$covariates$conditions[rated, , drop = FALSE]
  rows <- vctrs::vec_count(x, "none")
  means <- expected_means(fit, rows$key)
  weight <- sqrt(rows$count)
  design <- qr(weight * cbind(1, rows$key %*% coding$basis))
  regress <- function(y) qr.coef(design, weight * y)[-1, , drop = FALSE]
  fitted <- regress(cbind(means$estimate, means$slopes))
  latent <- regress(rows$key %*% fit$conditions$effects)
  reversed <- drop(rowsum(latent * fitted[, 1], coding$term)) < 0
  tests <- condition_tests(fit)
  p <- vapply(seq_along(coding$labels), function(term) {
    own <- fitted[coding$term == term, , drop = FALSE]
    by <- own[, -1, drop = FALSE]
    wald <- own[, 1] %*% invert_information(by %*% means$covariance %*% t(by))
    stats::pf(sum(wald * own[, 1]) / nrow(own), nrow(own), tests$df2[[term]],
      lower.tail = FALSE
    )
  }, double(1))
  clear <- (p < 0.05) + (tests$p.value < 0.05)
  differs <- clear == 2 & reversed |
    clear == 1 & abs(log(p / tests$p.value)) > log(5)
  if (any(differs)) {
    doubt("scale_dependent", "The verdict on {.val {tests$term[differs]}}
      depends on the scale: the test is of latent values, and one of the mean
      ratings would go the other way. Ends that crowd the ratings can make, hide
      or reverse an effect in the means.")
  }
}
