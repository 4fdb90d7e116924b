#' Each participant's own effect of the conditions
#'
#' Gives each person's coefficient for every term that varies within people, and
#' says whether people differ in it at all, and how reliably the study tells
#' them apart. One rating of each stimulus is enough, as long as a person has
#' several in each condition.
#'
#' A person's own ratings give a rough effect, free of the stimuli that they saw
#' and of the pull of earlier trials. It is drawn toward the effect of people
#' like them as far as it is unreliable, and further for a noisy rater. So the
#' estimates vary less than the true effects do: to ask whether an effect goes
#' with a trait, put their interaction in `conditions`. The intervals include
#' the doubt about how much people differ.
#'
#' The test compares the spread of the rough effects with their errors. Like
#' `sd` and `reliability`, it is about what is left once any `groups` that
#' people are in, and any interactions in `conditions`, have had their part. If
#' the conditions are sets of stimuli, it is about those stimuli: people may
#' differ over them for reasons that are not the condition's.
#'
#' @section Serial dependence:
#' For a fit from [serial_dependence()], the `estimate` is the person's pull at
#' the distance where the group's peaks, for each `term`, `lag` and any `level`.
#' Their own `peak`, from `peak.low` to `peak.high`, is `NA` unless their trials
#' alone show a pull.
#'
#' @param fit A fit from [i3_mixed()] with `conditions`, or from
#'   [serial_dependence()].
#' @inheritParams condition_effects
#' @param x The result of `individual_effects()`.
#' @param ... Not used.
#' @return A tibble with a row for each `participant` and `term`, named as in
#'   [condition_effects()]: `estimate`, `std.error`, `conf.low` and `conf.high`,
#'   on the latent scale. They are `NA` for someone who lacks a condition.
#'
#'   `glance()` of it gives a row for each `term`, which printing puts in words:
#'   * `sd`: the standard deviation of people's true effects.
#'   * `reliability`: the share of the rough effects' variance that is true.
#'   * `statistic`, `df1`, `df2`, `p.value`: an *F* test that people differ.
#' @examples
#' set.seed(1)
#' trials <- i3_simulate(
#'   24, 1, 20,
#'   condition = "within", effect = 0.5, sd_effect_people = 1
#' )
#' fit <- i3_mixed(trials, conditions = ~condition, h = 0)
#' people <- individual_effects(fit)
#' people
#' glance(people)
#' @export
individual_effects <- function(fit, level = 0.95) {
  UseMethod("individual_effects")
}

#' @export
individual_effects.default <- function(fit, level = 0.95) {
  level <- check_level(level)
  call <- rlang::current_env()
  tables <- if (has_dimensions(fit)) {
    stacked <- stack_dimensions(fit, function(fit) {
      tibble::as_tibble(lapply(people_tables(fit, level, call), list))
    }, call = call)
    lapply(stacked[-1], function(tables) {
      tibble::tibble(
        dimension = rep(stacked$dimension, vapply(tables, nrow, integer(1))),
        vctrs::vec_rbind(!!!tables)
      )
    })
  } else {
    people_tables(fit, level, call)
  }
  notes <- c(differences_notes(tables$differences), alike_note(fit))
  new_individual_effects(tables$effects, tables$differences, notes)
}

new_individual_effects <- function(effects, differences, notes) {
  structure(
    new_result(effects, "individual_effects", notes), differences = differences
  )
}

#' @rdname individual_effects
#' @export
glance.individual_effects <- function(x, ...) {
  check_no_dots(...)
  attr(x, "differences")
}

differences_notes <- function(table) {
  notes <- sprintf(
    paste(
      "People %s in %s, F(%.0f, %.0f) = %s, p %s. Their effects have an SD of",
      "%s, and a reliability of %s."
    ),
    ifelse(table$p.value < 0.05, "differ", "do not clearly differ"), table$term,
    table$df1, table$df2, format_fixed(table$statistic),
    format_p(table$p.value), format_signif(table$sd),
    format_unit(table$reliability)
  )
  scales <- table[["dimension"]]
  if (is.null(scales)) notes else paste0(label_text(scales), ": ", notes)
}

alike_note <- function(fit) {
  trials <- (fit$fits[[1]] %||% fit)$trials
  groups <- trials$groups[names(outer_units(trials, "person"))]
  groups <- unlist(lapply(groups, `[[`, "name"))
  alike <- c(groups, if (between_df(trials, "person") > 0) "their conditions")
  if (length(alike) > 0) {
    sentence("That is among people who are alike in {alike}. Each estimate also
              includes what such people share.")
  }
}

people_tables <- function(fit, level, call) {
  fit <- check_experiment(fit, call)
  if (length(fit$conditions$slopes$person$terms) == 0) {
    abort_judgr("no_slopes", c(
      "No condition varies within participants, with ratings to spare.",
      i = "A person's own effect needs two or more of their ratings in some
           condition. {.fn raters} gives their levels."
    ), call = call)
  }
  if (is.null(fit$conditions$people)) {
    abort_judgr("fit", c(
      "This fit was saved by a release that had no individual effects.",
      i = "Fit it again with {.fn update}."
    ), call = call)
  }
  rough <- rough_effects(fit)
  people <- fit$conditions$people
  found <- lapply(rough, pool_effects, people$error_df)
  stack <- function(name) {
    vctrs::vec_rbind(!!!lapply(found, `[[`, name), .names_to = "term")
  }
  effects <- stack("effects")
  ends <- interval(effects$estimate, effects$std.error, level)
  who <- rep(people$units, length(rough))
  effects <- tibble::tibble(
    participant = vctrs::vec_slice(fit$trials$participants, who), effects,
    conf.low = ends$lower, conf.high = ends$upper
  )
  list(effects = effects[order(who), ], differences = stack("differences"))
}

#' Each person's unpooled effects
#' @param fit An `i3_mixed`.
#' @return List, named by coefficient, of matrices with a row for each person:
#'   what is `expected` of people like them, and the `doubt` about that; their
#'   `deviation` from it, its error `variance`, and their `leverage`.
#' @noRd
rough_effects <- function(fit) {
  trials <- fit$trials
  coding <- trials$codings$conditions
  people <- fit$conditions$people
  fixed <- fixed_effects(fit)
  z <- cbind(1, neutral_columns(trials))
  own <- c(TRUE, coding$term %in% fit$conditions$slopes$person$terms)
  users <- (z %*% fixed$columns)[, own, drop = FALSE]
  users[abs(users) < 1e-11 * apply(abs(users), 2, max)[col(users)]] <- 0
  rated <- which(!is.na(trials$rating))
  rows <- split(rated, trials$person[rated])
  groups <- outer_units(trials, "person")
  slopes <- Reduce(`+`, lapply(names(groups), function(side) {
    unit_slopes(fit$conditions, side, groups[[side]])
  }))
  kept <- !people$spent
  found <- vapply(seq_along(people$units), function(u) {
    design <- qr(users[rows[[u]], , drop = FALSE], tol = 1e-10)
    h <- matrix(people$curvature[kept, kept, u], sum(kept))
    if (design$rank < sum(own) || rcond(h) < 1e-10) {
      return(matrix(NA_real_, sum(own) - 1, 5))
    }
    # How the neutral effects, and the person's equations, move the
    # coefficients.
    by_effect <- qr.coef(design, z[rows[[u]], ])[-1, , drop = FALSE]
    by <- by_effect[, -1, drop = FALSE] %*% people$effects[, kept, drop = FALSE]
    by_score <- by %*% solve(h)
    score <- people$score[kept, u]
    total <- rowSums(by_score * by)
    moves <- by_effect %*% people$moves[, kept, u]
    leverage <- rowSums(by_score * moves) / total
    cbind(
      by_effect %*% (fixed$estimate + c(0, slopes[people$units[[u]], ])) -
        by %*% (people$variance[kept] * score),
      rowSums((by_effect %*% fixed$covariance) * by_effect),
      by_score %*% score * (1 - leverage),
      people$noise[[u]] * pmax(
        total * (1 - leverage) - by^2 %*% people$variance[kept], 1e-3 * total
      ), leverage
    )
  }, matrix(0, sum(own) - 1, 5))
  dimnames(found) <- list(
    rownames(fixed$users)[own][-1],
    c("expected", "doubt", "deviation", "variance", "leverage"), NULL
  )
  lapply(asplit(found, 1), t)
}

#' Pool one coefficient over people, as a meta-analysis does over studies
#'
#' The estimates are at the most likely spread. Their errors are averaged over
#' all spreads, under a flat prior on the standard deviation.
#'
#' @param rough One matrix of `rough_effects()`.
#' @param df Number: the degrees of freedom for error.
#' @return List of tibbles: the `effects`, and the `differences`.
#' @noRd
pool_effects <- function(rough, df) {
  x <- as.data.frame(rough)
  free <- 1 - x$leverage
  known <- (free > 0.01) %in% TRUE
  deviance <- function(sd) {
    total <- sd^2 + x$variance
    sum((free * log(total) + x$deviation^2 / total)[known])
  }
  most <- 3 * sqrt(
    max(stats::median(x$variance[known]), mean(x$deviation[known]^2))
  )
  sd <- stats::optimize(deviance, c(0, most), tol = 1e-6 * most)$minimum
  if (deviance(0) <= deviance(sd)) sd <- 0
  share <- function(sd) sd^2 / (sd^2 + x$variance)
  sds <- most * stats::ppoints(200)
  weight <- vapply(sds, deviance, double(1))
  weight <- proportions(exp((min(weight) - weight) / 2))
  squares <- vapply(sds, function(other) {
    own <- x$leverage * (other^2 + x$variance)
    share(other) * x$variance + (1 - share(other))^2 * own +
      pmax(x$doubt - x$leverage * (sd^2 + x$variance), 0) +
      ((share(other) - share(sd)) * x$deviation)^2
  }, x$variance)
  df1 <- sum(free[known])
  statistic <- sum((x$deviation^2 / x$variance)[known]) / df1
  list(
    effects = tibble::tibble(
      estimate = x$expected + share(sd) * x$deviation,
      std.error = sqrt(drop(squares %*% weight))
    ),
    differences = tibble::tibble(
      sd = sd, reliability = mean(share(sd)[known]), statistic = statistic,
      df1 = df1, df2 = df,
      p.value = stats::pf(statistic, df1, df, lower.tail = FALSE)
    )
  )
}
