#' @rdname condition_means
#' @export
condition_contrasts <- function(fit, level = 0.95) {
  if (has_dimensions(fit)) {
    return(stack_dimensions(fit, condition_contrasts, level))
  }
  fit <- check_experiment(fit)
  level <- check_level(level)
  design <- condition_design(fit, rlang::current_env())
  table <- vctrs::vec_rbind(!!!lapply(seq_along(design$columns), \(term) {
    term_contrasts(fit, design, term, level)
  }))
  with_decimals(table[names(table) != "at"], fit)
}

#' One term's rows of `condition_contrasts()`
#'
#' @param design List from `condition_design()`.
#' @param term Whole number.
#' @inheritParams contrast_table
#' @return A tibble, with the levels that each is `at` as a list, named by
#'   variable. A spline or polynomial has no rows of its own.
#' @noRd
term_contrasts <- function(fit, design, term, level = 0.95) {
  columns <- design$columns[[term]]
  steps <- lapply(rlang::set_names(columns), column_steps, design)
  focal <- focal_column(design, steps)
  others <- setdiff(design$owner[columns], design$owner[focal])
  parts <- list(
    if (length(columns) > 1 && sum(design$coding$term == term) == 1 &&
      all(vapply(steps, NROW, 1L) == 1)) {
      interaction_contrast(design, steps)
    },
    if (length(focal) > 0) {
      simple_contrasts(fit, design, focal, steps[[focal]], others)
    }
  )
  rows <- vctrs::vec_rbind(no_contrasts(design), !!!parts)
  sizes <- effect_table(
    fit, cbind(double(nrow(rows)), rows$x %*% design$coding$basis), level
  )
  adjusted <- if (length(focal) > 0 && nrow(steps[[focal]]) > 1) {
    stats::ave(sizes$p.value, paste(rows$given), FUN = stats::p.adjust)
  }
  tibble::tibble(
    term = design$coding$labels[[term]], rows[names(rows) != "x"], sizes,
    p.adjusted = adjusted %||% NA_real_
  )
}

no_contrasts <- function(design) {
  tibble::tibble(
    type = character(), effect = character(), from = character(),
    to = character(), given = character(), at = list(), mean_from = double(),
    mean_to = double(), x = matrix(0, 0, length(design$coding$term))
  )
}

#' The changes in one column of the model frame that make its effect
#' @param column String.
#' @inheritParams term_contrasts
#' @return A tibble: its `low` and `high` values and, unless those are one unit
#'   of a covariate, their levels `from` and `to`. `NULL` for a curve.
#' @noRd
column_steps <- function(column, design) {
  x <- design$frame[[column]]
  variable <- design$variables[[design$owner[[column]]]]
  n <- length(variable$weight)
  alone <- ncol(variable$columns) == 1 && variable$exact
  if (alone && (is.factor(x) || n == 2)) {
    ends <- utils::combn(n, 2)
    at <- \(row) vctrs::vec_slice(variable$columns[[1]], ends[row, ])
    tibble::tibble(low = at(1), high = at(2), from = ends[1, ], to = ends[2, ])
  } else if (!is.factor(x) && ncol(x) == 1) {
    tibble::tibble(
      low = matrix(mean(x)), high = matrix(mean(x) + 1), from = NA, to = NA
    )
  }
}

# The column whose simple effects say most in fewest numbers. In a nested term,
# that is the one with no effect of its own.
focal_column <- function(design, steps) {
  steps <- Filter(Negate(is.null), steps)
  own <- names(steps) %in% unlist(Filter(\(x) length(x) == 1, design$columns))
  kind <- vapply(steps, \(x) (!anyNA(x$from)) + (nrow(x) > 1), 1L)
  utils::head(names(steps)[order(own, kind)], 1)
}

# The difference of differences, over the corners of one step in each column.
interaction_contrast <- function(design, steps) {
  corners <- vctrs::vec_expand_grid(!!!lapply(steps, function(step) 1:2))
  given <- vctrs::new_data_frame(Map(function(step, corner) {
    vctrs::vec_slice(vctrs::vec_c(step$low, step$high), corner)
  }, steps, corners), n = nrow(corners))
  tibble::tibble(
    type = "interaction",
    x = t((-1)^rowSums(corners)) %*% averaged_rows(design, given)
  )
}

#' The steps of one column, at each combination of some other variables
#' @param focal String: the column.
#' @param steps Tibble from `column_steps()`.
#' @param others Character vector of variables. With none, it is a main effect.
#' @inheritParams term_contrasts
#' @noRd
simple_contrasts <- function(fit, design, focal, steps, others) {
  variable <- design$variables[[design$owner[[focal]]]]
  by <- c(others, variable$name)
  compared <- comparable_design(design, by)
  cells <- level_grid(design, others)
  cell <- rep(seq_len(nrow(cells)), each = nrow(steps))
  steps <- vctrs::vec_rep(steps, nrow(cells))
  given <- frame_at_levels(design, vctrs::vec_slice(cells, cell))
  rows <- \(value) averaged_rows(compared, replace(given, focal, list(value)))
  slope <- anyNA(steps$from)
  means <- if (!slope) marginal_means(fit, design, by)$estimate
  place <- (cell - 1L) * length(variable$weight)
  at <- lapply(vctrs::vec_chop(cells), \(x) c(as.list(x), compared$only))
  tibble::tibble(
    type = if (length(others) > 0) "simple" else "main",
    effect = if (slope) focal else variable$name,
    from = value_text(variable)[steps$from + 0],
    to = value_text(variable)[steps$to + 0],
    given = vapply(at, given_text, "", design)[cell], at = at[cell],
    mean_from = c(means, NA_real_)[place + steps$from],
    mean_to = c(means, NA_real_)[place + steps$to],
    x = rows(steps$high) - rows(steps$low)
  )
}

# A variable's levels, as text. A percentile needs few digits.
value_text <- function(variable) {
  values <- variable$values
  if (variable$exact || !is.double(values) || is.object(values)) {
    return(label_text(values))
  }
  label_text(round(values, 1 - floor(log10(min(diff(values))))))
}

# Named levels as "a = x, b = y or z", or `NA` for none.
given_text <- function(at, design) {
  if (length(at) == 0) {
    return(NA_character_)
  }
  texts <- lapply(design$variables[names(at)], value_text)
  levels <- Map(\(text, k) paste(text[k], collapse = " or "), texts, at)
  toString(paste(names(at), "=", levels))
}
