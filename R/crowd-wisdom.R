#' Was the model wiser than the people?
#' @param own,model Double vectors: each person's distance, and the model's on
#'   what that person ordered.
#' @param count Double vector: how many people each stands for.
#' @return A tibble with one row.
#' @noRd
compare_with_model <- function(own, model, count) {
  lead <- model_lead(own, model)
  effect <- if (sum(count * lead) <= 1e-8 * sum(count)) {
    "none"
  } else if (all(lead > 0)) {
    "strong"
  } else {
    "weak"
  }
  anyone <- length(own) > 0
  tibble::tibble(
    average = if (anyone) stats::weighted.mean(own, count) else NA_real_,
    best = if (anyone) min(own) else NA_real_,
    better = sum(count[lead < 0]), equal = sum(count[lead == 0]),
    worse = sum(count[lead > 0]), effect = effect
  )
}

# Scaling leaves rounding errors, which must not break a tie.
model_lead <- function(own, model) {
  round(own - model, 8)
}

#' Spearman's correlation, as if each pair of values were repeated `count` times
#' @param x,y,count Double vectors.
#' @noRd
rank_correlation <- function(x, y, count) {
  ranks <- lapply(list(x, y), function(values) {
    values <- signif(values, 10)
    level <- match(values, sort(unique(values)))
    size <- as.vector(rowsum(count, level))
    (cumsum(size) - size / 2)[level] - sum(count) / 2
  })
  spread <- vapply(ranks, function(rank) sum(count * rank^2), numeric(1))
  if (length(x) < 3 || any(spread == 0)) {
    return(NA_real_)
  }
  sum(count * ranks[[1]] * ranks[[2]]) / sqrt(prod(spread))
}

#' Everyone who ordered anything, with their task's `row`, `items` and
#' `all_pairs`
#' @param score Tibble from `crowd_score()`.
#' @noRd
scored_people <- function(score) {
  people <- stack_tasks(score$people, seq_len(nrow(score)))
  names(people)[[1]] <- "row"
  people$items <- score$n_items[people$row]
  people$all_pairs <- 2 * score$chance[people$row]
  people[people$pairs > 0, ]
}

#' Each witness's distance and the model's, averaged over that witness's tasks
#' @inheritParams scored_people
#' @param unit Double vector: what each task's distances are divided by.
#' @noRd
average_witnesses <- function(score, unit = distance_axis(score$chance)$unit) {
  people <- scored_people(score)
  people <- people[people$group == "witnesses", ]
  who <- as.vector(vctrs::vec_group_id(people$participant))
  mean_of <- function(x) as.vector(rowsum(x, who)) / tabulate(who, max(who, 0))
  scale <- people$all_pairs / people$pairs / unit[people$row]
  tibble::tibble(
    participant = people$participant[!duplicated(who)],
    own = mean_of(people$distance * scale),
    model = mean_of(people$model * scale), count = mean_of(people$count)
  )
}

overall_score <- function(score) {
  people <- average_witnesses(score)
  versus <- compare_with_model(people$own, people$model, people$count)
  tibble::tibble(
    tasks = nrow(score), distance = mean(score$distance),
    borda = mean(score$borda), chance = mean(score$chance),
    average = mean_known(score$average),
    versus[c("better", "equal", "worse", "effect")],
    correlation = mean_known(score$correlation)
  )
}

mean_known <- function(x) {
  if (all(is.na(x))) NA_real_ else mean(x, na.rm = TRUE)
}

#' The mean distances of some tasks, as print, plots and reports give them
#' @inheritParams average_witnesses
#' @param suffix String to put after each.
#' @return Tibble of text, with one row.
#' @noRd
mean_distances <- function(score, unit, suffix = "") {
  columns <- as.list(score)[c("distance", "borda", "average", "chance")]
  tibble::as_tibble(lapply(columns, function(x) {
    paste0(format_fixed(mean_known(x / unit), 1), suffix)
  }))
}

# The same for each `kind`, or NULL unless there are two to six.
kind_distances <- function(score, suffix = "") {
  kinds <- vctrs::vec_group_loc(score[["kind"]] %||% 1)
  if (!nrow(kinds) %in% 2:6) {
    return(NULL)
  }
  unit <- distance_axis(score$chance)$unit
  means <- lapply(kinds$loc, function(rows) {
    mean_distances(score[rows, ], unit[rows], suffix)
  })
  tibble::tibble(kind = kinds$key, vctrs::vec_rbind(!!!means))
}

#' The result in words
#' @inheritParams scored_people
#' @return Character vector of plain paragraphs.
#' @noRd
score_notes <- function(score) {
  all <- overall_score(score)
  people <- scored_people(score)
  several <- all$tasks > 1
  axis <- distance_axis(score$chance)
  mean <- mean_distances(score, axis$unit)
  kinds <- kind_distances(score)
  c(
    paste0(
      axis$title, if (several) paste(", averaged over", all$tasks, "tasks"),
      ": the model ", mean$distance, ", Borda ", mean$borda,
      ", the average witness ", mean$average, ", a guess ", mean$chance, "."
    ),
    sprintf(
      "In %s tasks: the model %s, the average witness %s.",
      label_text(kinds$kind %||% character()), kinds$distance, kinds$average
    ),
    describe_wisdom(all),
    if (!is.na(all$correlation)) {
      paste0(
        "Inferred ability and accuracy have a ", if (several) "mean ",
        "rank correlation of ", format_fixed(all$correlation), "."
      )
    },
    if (any(people$pairs < people$all_pairs)) {
      sentence("People who tied or left out items are compared with the model on
                the pairs that they ordered, and their distances are scaled to
                the whole order.")
    }
  )
}

describe_wisdom <- function(all) {
  paste0(
    if (all$tasks > 1) "Over the tasks together, the" else "The",
    " wisdom-of-crowds effect is ", sub("none", "absent", all$effect),
    ": of ", describe_counts(all, "witness", "witnesses"), "."
  )
}

describe_counts <- function(all, one, several) {
  counts <- verdict_counts(all)
  paste0(
    count_of(all$better + all$equal + all$worse, one, several), ", ",
    counts[[1]], " did better than the model, ", counts[[2]], " as well and ",
    counts[[3]], " worse"
  )
}

# A count that differs between tasks is averaged, and so may not be whole.
verdict_counts <- function(all) {
  vapply(all[c("better", "equal", "worse")], \(n) format_count(round(n, 1)), "")
}
