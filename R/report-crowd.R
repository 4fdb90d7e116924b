#' @export
report_text.crowd_score <- function(fit, # nolint: object_name_linter.
                                    format = NULL, ...) {
  check_no_dots(...)
  check_crowd_result(fit, c(score_columns, "p.value"), "crowd_score")
  style <- report_style(format)
  results <- paragraph(
    report_distances(fit, style), report_kinds(fit, style),
    report_wisdom(overall_score(fit), style)
  )
  new_report(report_scoring(fit), results, style)
}

report_scoring <- function(score) {
  people <- scored_people(score)
  paragraph(
    sentence(
      "Following Hemmer et al. (2010), we scored the model's order, the order of
       the items' mean ranks (Borda count) and each participant's ordering
       against the true order, in {report_software()}. The score was the Kendall
       distance: the number of pairs of items that were the wrong way round, or
       swaps."
    ),
    if (!all(is.na(score$average))) {
      sentence("As in their paper, a wisdom-of-crowds effect is called strong if
                the model beat every participant.")
    },
    if (any(2 * score$chance < choose(score$n_items, 2))) {
      "Pairs that were tied in the true order did not count."
    },
    if (any(people$pairs < people$all_pairs)) {
      sentence(
        "Participants who tied or left out items were compared with the model on
         the pairs that they ordered, and their distances were scaled to the
         whole order."
      )
    },
    if (!distance_axis(score$chance)$swaps) {
      "As the tasks differed in their number of pairs, we give percentages."
    },
    if (nrow(score) > 1) {
      "Each participant was compared with the model over the same tasks."
    }
  )
}

report_distances <- function(score, style) {
  axis <- distance_axis(score$chance)
  mean <- mean_distances(score, axis$unit, if (axis$swaps) "" else "%")
  several <- nrow(score) > 1
  others <- c(
    paste(mean$borda, "for the Borda count"),
    if (!all(is.na(score$average))) {
      paste(mean$average, "for the average participant")
    },
    paste(mean$chance, "for a guess")
  )
  c(
    paste0(
      if (several) paste("Averaged over", count_of(nrow(score), "task")),
      if (several) ", the" else "The", " model's order ",
      if (axis$swaps) "was " else "had ", mean$distance,
      if (axis$swaps) " swaps from the true order" else " of its pairs wrong",
      ", compared with ", report_list(others), "."
    ),
    if (several) {
      right <- sum(score$distance == 0)
      paste(
        "It was exactly right in",
        if (right > 0) format_count(right) else "none", "of the tasks."
      )
    } else {
      report_guessing(score, style)
    }
  )
}

report_guessing <- function(score, style) {
  how <- if (score$distance >= score$chance) {
    "no "
  } else if (score$p.value >= 0.05) {
    "not clearly "
  }
  paste0(
    "It was ", how, "closer than a guess, ", style$italic("p"), " ",
    format_p(score$p.value), "."
  )
}

report_kinds <- function(score, style) {
  swaps <- distance_axis(score$chance)$swaps
  kinds <- kind_distances(score, if (swaps) "" else "%")
  if (is.null(kinds) || anyNA(score$average)) {
    return(NULL)
  }
  paste0(
    "The model and the average participant scored, respectively, ",
    paste(
      kinds$distance, "and", kinds$average, "for", style$label(kinds$kind),
      "tasks",
      collapse = "; "
    ),
    "."
  )
}

# `all` is from `overall_score()`.
report_wisdom <- function(all, style) {
  c(
    if (all$better + all$equal + all$worse > 0) {
      paste0(
        "Of ", describe_counts(all, "participant", "participants"), ". ",
        switch(all$effect,
          strong = "The model thus beat every participant, a strong",
          weak = "The model beat the average but not everyone, a weak",
          none = "The model did not beat the average, so there was no"
        ),
        " wisdom-of-crowds effect."
      )
    },
    if (!is.na(all$correlation)) {
      sentence(
        "The {if (all$tasks > 1) 'mean ' else ''}rank correlation between
         participants' inferred ability and their accuracy was
         {format_unit(all$correlation)}."
      )
    }
  )
}
