# An experiment's variables, and the rows of its model at any of their values.

# A covariate with more values than this is shown at three of them.
most_shown_values <- 8L

#' The design of an experiment
#'
#' @param fit An `i3_mixed` with conditions.
#' @param call Environment of the function that the user called.
#' @return List: the `coding`; the model `frame` of the analysed trials, and
#'   their `rating`; the `columns` of the frame in each term; the `variables`,
#'   from `design_variable()`; the `owner` of each column among those; and the
#'   variables that are `shown` by default.
#' @noRd
condition_design <- function(fit, call = NULL) {
  coding <- fit$trials$codings$conditions
  rated <- !is.na(fit$trials$rating)
  values <- design_values(fit, rated, call)
  frame <- values$frame
  made_of <- lapply(as.list(attr(coding$terms, "variables"))[-1], \(column) {
    intersect(all.vars(column), names(values$known))
  })
  # Columns such as x and I(x^2) move together.
  source <- ifelse(lengths(made_of) == 1, made_of, names(frame))
  source <- in_order(unlist(source))
  variables <- Map(function(columns, name) {
    design_variable(frame[columns], values$known[[name]], name)
  }, split(names(frame), source), levels(source))
  names(variables) <- vapply(variables, `[[`, "", "name")
  used <- attr(coding$terms, "factors") > 0
  design <- list(
    coding = coding, frame = frame, rating = fit$trials$rating[rated],
    columns = lapply(seq_len(ncol(used)), \(term) names(frame)[used[, term]]),
    variables = variables,
    owner = rlang::set_names(names(variables)[source], names(frame))
  )
  c(design, list(shown = shown_variables(design)))
}

# The analysed trials' `known` columns, and their model `frame`, in which each
# column is a factor or a matrix.
design_values <- function(fit, rated, call) {
  coding <- fit$trials$codings$conditions
  terms <- coding$terms
  environment(terms) <- globalenv()
  known <- formula_values(terms, fit$data, coding$like)
  whole <- which(stats::complete.cases(known))
  frame <- with_formula_errors("conditions", call, stats::model.frame(
    terms, from_origins(known[whole, , drop = FALSE], coding$origins),
    na.action = stats::na.pass
  ))
  frame <- vctrs::new_data_frame(Map(function(x, name) {
    if (is_category(x)) {
      factor(x, coding$xlevels[[name]] %||% c(FALSE, TRUE), ordered = FALSE)
    } else {
      matrix(as.double(x), NROW(x))
    }
  }, frame, names(frame)), n = length(whole))
  rows <- fit$trials$row[rated]
  frame <- vctrs::vec_slice(frame, match(rows, whole))
  fitted <- fit$trials$covariates$conditions[rated, , drop = FALSE]
  if (!isTRUE(all.equal(c(frame_rows(coding, frame)), c(fitted)))) {
    abort_judgr("formula", "A function in {.arg conditions} has changed since
      this fit was made. Fit again.", call = call)
  }
  list(known = vctrs::vec_slice(known, rows), frame = frame)
}

# The standardised model matrix of a frame, without the intercept.
frame_rows <- function(coding, frame) {
  attr(frame, "terms") <- coding$terms
  x <- stats::model.matrix(coding$terms, frame, coding$contrasts)
  scale(x[, -1, drop = FALSE], coding$centre, coding$spread)
}

#' One variable, and the values at which it is shown
#'
#' @param columns Data frame: its part of the model frame.
#' @param own Vector: the user's column that they are all made of, or `NULL`.
#' @param name String.
#' @return List: its `name`; its `values`, and the `columns` at each; the
#'   `level` that each trial is at or nearest to, and whether that is `exact`;
#'   and each level's `weight` in an average, as in the tests.
#' @noRd
design_variable <- function(columns, own, name) {
  first <- columns[[1]]
  category <- ncol(columns) == 1 && is.factor(first)
  if (category || is.null(own) || is.matrix(own)) {
    x <- if (is.factor(first)) first else first[, 1]
    same <- vctrs::vec_unique_count(own) == vctrs::vec_unique_count(x)
    if (!same) name <- names(columns)[[1]]
    # The user's values keep their type, unless the formula has renamed them.
    if (!identical(label_text(own), label_text(x))) own <- x
  } else {
    x <- xtfrm(own)
  }
  shown <- shown_values(x)
  counts <- tabulate(shown$level)
  list(
    name = name, values = own[shown$rows], level = shown$level,
    columns = vctrs::vec_slice(columns, shown$rows), exact = shown$exact,
    weight = proportions(if (category) counts > 0 else counts)
  )
}

# The `rows` of `x` whose values are shown, in order; the `level` that each row
# is at or nearest to; and whether that is `exact`.
shown_values <- function(x) {
  values <- sort(unique(x))
  exact <- is.factor(x) || length(values) <= most_shown_values
  level <- match(x, values)
  if (!exact) {
    values <- unique(stats::quantile(x, c(0.16, 0.5, 0.84), type = 1))
    if (length(values) == 1) values <- range(x)
    level <- findInterval(x, values[-1] - diff(values) / 2) + 1L
  }
  list(rows = match(values, x), level = level, exact = exact)
}

# The variables whose cells a table or figure has room for. A covariate with
# many values is among them if it is in an interaction, or all that there is.
shown_variables <- function(design) {
  exact <- vapply(design$variables, `[[`, NA, "exact")
  crossed <- design$owner[unlist(Filter(\(x) length(x) > 1, design$columns))]
  wanted <- exact | names(exact) %in% crossed | !any(exact)
  sizes <- vapply(design$variables[wanted], \(x) length(x$weight), 1L)
  utils::head(names(sizes)[cumprod(sizes) <= 64], 4)
}

#' A design for comparing the cells of some variables
#'
#' It averages over only those levels of another condition at which all of the
#' cells were run. That changes no contrast that a test is about, as a condition
#' that interacts with the whole of `by` keeps its levels. There, and where no
#' level has every cell, the model fills in what was not run.
#'
#' @param design List from `condition_design()`.
#' @param by Character vector of its variables.
#' @return `design`, with the levels that it has `only`, by variable.
#' @noRd
comparable_design <- function(design, by) {
  terms <- lapply(design$columns, \(columns) design$owner[columns])
  tied <- unlist(Filter(\(term) all(by %in% term), terms))
  sorts <- category_names(design)
  cell <- vctrs::vec_group_id(trial_levels(design, intersect(by, sorts)))
  open <- rep(TRUE, length(cell))
  design$only <- list()
  for (name in setdiff(sorts, c(by, tied))) {
    variable <- design$variables[[name]]
    whole <- vapply(seq_along(variable$weight), function(level) {
      setequal(cell[open & variable$level == level], cell)
    }, NA)
    if (any(whole) && !all(whole)) {
      kept <- whole[variable$level]
      open <- open & kept
      design$only[[name]] <- which(whole)
      design$variables[[name]]$weight <- proportions(whole * variable$weight)
      vctrs::vec_slice(design$frame[names(variable$columns)], !kept) <- NA
    }
  }
  design
}

# The variables that sort trials into cells: factors, and two-valued numbers.
category_names <- function(design) {
  names(Filter(function(x) {
    is.factor(x$columns[[1]]) || x$exact && length(x$weight) == 2
  }, design$variables))
}

trial_levels <- function(design, by) {
  vctrs::new_data_frame(
    lapply(design$variables[by], `[[`, "level"), n = length(design$rating)
  )
}

#' All combinations of some variables' levels, the last changing fastest
#' @param design List from `condition_design()`.
#' @param names Character vector of its variables.
#' @return Data frame of integers, with one row if there are no `names`.
#' @noRd
level_grid <- function(design, names) {
  levels <- lapply(design$variables[names], \(x) seq_along(x$weight))
  vctrs::vec_expand_grid(!!!levels)
}

# The columns of the model frame at each row of a `level_grid()`.
frame_at_levels <- function(design, grid) {
  parts <- Map(function(variable, level) {
    vctrs::vec_slice(variable$columns, level)
  }, design$variables[names(grid)], grid)
  vctrs::vec_cbind(!!!unname(parts), .size = nrow(grid))
}

#' Rows of the standardised model matrix, averaged as in the tests
#'
#' @param given Data frame of some columns of the model frame. Of the others,
#'   factors are averaged over their levels, and numbers held at their means.
#' @inheritParams level_grid
#' @noRd
averaged_rows <- function(design, given) {
  n <- nrow(given)
  base <- vctrs::vec_rep(vctrs::new_data_frame(lapply(design$frame, \(x) {
    if (is.factor(x)) sort(unique(x))[1] else t(colMeans(x, na.rm = TRUE))
  }), n = 1L), n)
  base[names(given)] <- given
  open <- setdiff(names(Filter(is.factor, design$frame)), names(given))
  # Only the factors within one term need to be crossed.
  sets <- lapply(design$columns, intersect, open)
  x <- matrix(0, n, length(design$coding$term))
  for (set in unique(sets)) {
    grid <- vctrs::vec_expand_grid(
      !!!lapply(design$frame[set], \(x) sort(unique(x)))
    )
    frame <- vctrs::vec_rep_each(base, nrow(grid))
    frame[set] <- vctrs::vec_rep(grid, n)
    own <- vapply(sets, identical, NA, set)[design$coding$term]
    x[, own] <- rowsum(
      frame_rows(design$coding, frame)[, own, drop = FALSE],
      rep(seq_len(n), each = nrow(grid))
    ) / nrow(grid)
  }
  x
}
