#' Lay out a fit's answers for a comparison of groups
#'
#' A row is one person's answer to one task. A pool is the rows that share an
#' order: one task's, or those of all the tasks with the same items if tasks are
#' the groups.
#'
#' @param columns Character vector: the columns that hold the groups.
#' @param truth List from `read_truth()`, or `NULL`.
#' @param call Environment of the function that the user called.
#' @inheritParams compare_groups
#' @return List. Over rows: the `task`, the `person`, and `order_cells()` as
#'   `cell` and, for ability, `own_cell`. The `terms` of `crossed_terms()`. The
#'   `pools`, each with its `rows`, `items`, `answers`, `label` and any `truth`.
#' @noRd
group_study <- function(fit, columns, truth, call) {
  check_cells(
    20 * nobs.mallows_fit(fit), "Compare a sample of the people.", call
  )
  rows <- split(
    seq_len(nrow(fit$data)),
    factor(row_index(fit, "task", fit$task_labels), seq_along(fit$tasks))
  )
  named <- rlang::call2("+", !!!rlang::syms(columns))
  parts <- Map(grouped_answers, seq_along(rows), rows, MoreArgs = list(
    fit = fit, known = formula_values(named, fit$data, call = call), call = call
  ))
  lacking <- sum(vapply(parts, `[[`, double(1), "lacking"))
  if (lacking > 0) {
    inform_judgr("no_group", "Left out: {lacking} ordering{?s} with no value in
      {.or {.val {columns}}}, or with no pair in order.")
  }
  gather <- function(name) vctrs::vec_c(!!!lapply(parts, `[[`, name))
  values <- gather("values")
  mains <- lapply(columns, function(x) main_term(values[[x]], x, call))
  task <- gather("task")
  pools <- group_pools(parts, fit, truth)
  # A needless cut costs the test of ability little, and a missed one misleads
  # it. For the test of order it is the other way round.
  cell <- order_cells(mains, task, pools, 0.001)
  list(
    task = task, person = as.vector(vctrs::vec_group_id(gather("person"))),
    cell = cell, own_cell = order_cells(mains, task, pools, 0.1),
    terms = crossed_terms(mains, call),
    pools = lapply(pools, equal_lengths, cell)
  )
}

#' A pool whose groups gave lists of like lengths
#'
#' Real people's top few do not tell of the rest as the model's do. So where
#' groups differ in how many they placed, the longer lists are cut, from the
#' longest down, to match the shorter group's.
#'
#' @param pool List from `group_pools()`.
#' @param cell Integer vector from `order_cells()`.
#' @return `pool`, with a flag for whether it was `cut`.
#' @noRd
equal_lengths <- function(pool, cell) {
  answers <- pool$answers
  cell <- cell[pool$rows]
  placed <- pmin(diff(answers$start), answers$n_items - 1)
  pool$cut <- answers$last && length(unique(cell)) > 1 &&
    isTRUE(stats::kruskal.test(placed, cell)$p.value < 0.05)
  if (!pool$cut) {
    return(pool)
  }
  standing <- stats::ave(placed, cell, FUN = function(x) {
    (rank(x, ties.method = "first") - 0.5) / length(x)
  })
  most <- Reduce(pmin, lapply(
    split(placed, cell), stats::quantile, standing, names = FALSE, type = 1
  ))
  # A tie is kept whole if it starts in time.
  owner <- answer_owners(answers)
  kept <- answers$level <= answers$level[answers$start[owner] + most[owner]]
  pool$answers <- new_answers(
    owner[kept], answers$item[kept] + 1L, answers$level[kept],
    answers$participants, answers$count, answers$n_items, TRUE
  )
  pool
}

# Which of `labels` some rows of a fit's data have, in the column for a role.
row_index <- function(fit, role, labels, rows = seq_len(nrow(fit$data))) {
  name <- fit$columns[[role]]
  if (is.null(name)) {
    return(rep(1L, length(rows)))
  }
  match_labels(fit$data[[name]][rows], labels)
}

#' One task's answers, one for each person, with their `values` in the columns
#' @param k Whole number: which task.
#' @param rows Integer vector: its rows in the data.
#' @param known Data frame from `formula_values()`.
#' @inheritParams group_study
#' @noRd
grouped_answers <- function(k, rows, fit, known, call) {
  answers <- fit$tasks[[k]]$witnesses
  person <- row_index(fit, "participant", answers$participants, rows)
  values <- lapply(rlang::set_names(names(known)), function(column) {
    given <- known[[column]][rows]
    filled <- !is.na(given)
    value <- given[filled][match(seq_along(answers$count), person[filled])]
    mixed <- person[match(TRUE, given != value[person])]
    if (!is.na(mixed)) {
      abort_judgr("column", c(
        "Participant {.val {label_text(answers$participants[mixed])}} has more
         than one value in {.val {column}}{in_task(fit$task_labels[k])}.",
        i = "If they gave several orderings, name the column that tells those
             apart as {.arg task} in {.fn mallows_fit}."
      ), call = call)
    }
    value
  })
  values <- vctrs::new_data_frame(values)
  usable <- vctrs::vec_detect_complete(values) & answers$pairs > 0
  people <- rep(which(usable), answers$count[usable])
  list(
    answers = if (any(usable)) {
      slice_answers(answers, people, rep(1, length(people)))
    },
    values = vctrs::vec_slice(values, people),
    person = paste(
      label_text(answers$participants)[people], sequence(answers$count[usable])
    ),
    task = rep(k, length(people)), lacking = sum(answers$count[!usable])
  )
}

#' @param parts List of `grouped_answers()`.
#' @inheritParams group_study
#' @noRd
group_pools <- function(parts, fit, truth) {
  sizes <- lengths(lapply(parts, `[[`, "task"))
  rows <- Map(`+`, lapply(sizes, seq_len), cumsum(sizes) - sizes)
  tasks <- which(sizes > 0)
  # Tasks whose truths differ hold different orders, whatever their items.
  alike <- vctrs::vec_group_id(lapply(tasks, function(k) {
    items <- label_text(fit$tasks[[k]]$items)
    list(sort(items), if (!is.null(truth)) rank(truth[[k]])[order(items)])
  }))
  sets <- do.call(c, lapply(unname(split(tasks, alike)), function(set) {
    if (tasks_are_groups(parts[set])) list(set) else as.list(set)
  }))
  lapply(sets, function(set) {
    items <- fit$tasks[[set[[1]]]]$items
    list(
      rows = unlist(rows[set]), items = items, truth = truth[[set[[1]]]],
      label = if (!is.null(fit$task_labels)) {
        toString(label_text(fit$task_labels[set]))
      },
      answers = join_answers(
        lapply(parts[set], `[[`, "answers"),
        lapply(fit$tasks[set], function(task) match_labels(task$items, items))
      )
    )
  })
}

# Has some column one value in each of these tasks, and not the same in all?
tasks_are_groups <- function(parts) {
  any(vapply(names(parts[[1]]$values), function(column) {
    values <- lapply(parts, function(part) unique(part$values[[column]]))
    all(lengths(values) == 1) && vctrs::vec_unique_count(values) > 1
  }, logical(1)))
}

#' Several lists of answers as one
#' @param items List over them of integer vectors: each item's new number.
#' @noRd
join_answers <- function(answers, items) {
  placed <- unlist(lapply(answers, function(x) diff(x$start)))
  new_answers(
    rep(seq_along(placed), placed),
    unlist(Map(function(x, new) new[x$item + 1L], answers, items)),
    unlist(lapply(answers, `[[`, "level")),
    seq_along(placed), rep(1, length(placed)), answers[[1]]$n_items,
    answers[[1]]$last
  )
}
