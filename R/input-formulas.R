#' Check a one-sided formula over the columns of `data`
#'
#' @param formula The user's argument.
#' @param data Tibble.
#' @param arg String: the argument's name.
#' @param call Environment of the function that the user called.
#' @param known Character vector: the columns that are random factors already.
#' @return `NULL`, or the formula, with any single values that it names from
#'   outside the data, such as a degree, written into it.
#' @noRd
check_formula <- function(formula, data, arg, call, known = character()) {
  if (is.null(formula)) {
    return(NULL)
  }
  if (rlang::is_formula(formula) && any(c("|", "||") %in% all.names(formula))) {
    problem <- "{.arg {arg}} takes no random effects."
    abort_lme4(problem, formula, known, arg, call)
  }
  if (!rlang::is_formula(formula, scoped = TRUE, lhs = FALSE)) {
    abort_argument(formula, "a one-sided formula, such as ~ group", arg, call)
  }
  for (name in setdiff(names(column_uses(formula)), names(data))) {
    value <- get0(name, environment(formula))
    if (!is.atomic(value) || length(value) != 1) {
      abort_missing_column(data, name, arg, NULL, "data", call)
    }
    formula[[2]] <- do.call(
      substitute, list(formula[[2]], rlang::set_names(list(value), name))
    )
  }
  check_terms(stats::terms(formula), arg, call)
  formula
}

#' Refuse a model's formula where the data or a column belongs
#' @param data The user's argument.
#' @param selections List of quosures, named by role.
#' @inheritParams check_formula
#' @noRd
check_no_formula <- function(data, selections, call) {
  written <- lapply(selections, rlang::quo_get_expr)
  found <- Filter(rlang::is_formula, list(data, written$rating))
  if (length(found) > 0) {
    abort_lme4(
      "The data come first, and the model is not given as one formula.",
      stats::as.formula(found[[1]]),
      as.character(written[c("participant", "stimulus")]), "conditions", call
    )
  }
}

abort_lme4 <- function(problem, formula, known, arg, call) {
  abort_judgr("formula", c(
    problem,
    i = "Use {.code {same_call(formula, known, arg)}}.",
    i = "Participants, stimuli and any {.arg groups} get an intercept, and every
         slope that the design allows."
  ), call = call)
}

# The call that says what a formula of lme4's says.
same_call <- function(formula, known, arg) {
  terms <- labels(stats::terms(formula, allowDotAsName = TRUE))
  random <- grepl("|", terms, fixed = TRUE)
  groups <- lapply(sub(".*[|]", "", terms[random]), function(text) {
    tryCatch(all.vars(str2lang(text)), error = function(cause) NULL)
  })
  groups <- lapply(setdiff(unlist(groups), known), as.name)
  arguments <- c(
    "data",
    if (!deparse1(rlang::f_lhs(formula)) %in% c("NULL", "rating")) {
      paste("rating =", deparse1(formula[[2]]))
    },
    if (!all(random)) {
      paste(arg, "= ~", paste(terms[!random], collapse = " + "))
    },
    if (length(groups) > 0) {
      paste("groups =", deparse1(
        if (length(groups) == 1) groups[[1]] else as.call(c(quote(c), groups)),
        backtick = TRUE
      ))
    }
  )
  paste0("i3_mixed(", toString(arguments), ")")
}

check_terms <- function(terms, arg, call) {
  if (length(labels(terms)) == 0 || attr(terms, "intercept") == 0 ||
    !is.null(attr(terms, "offset"))) {
    abort_judgr("formula", "{.arg {arg}} must have at least one term, keep its
      intercept, and have no offset.", call = call)
  }
}

# A formula carries its environment, which must not be saved with a fit.
bare_formula <- function(formula) {
  attributes(formula) <- NULL
  formula
}

#' The names in a formula, and what each is an argument of
#'
#' @param expr Formula, or a part of one.
#' @param use String: that for `expr` itself.
#' @return Character vector of functions, named by variable. It has `""` for a
#'   term that stands bare.
#' @noRd
column_uses <- function(expr, use = "") {
  if (!is.call(expr)) {
    name <- setdiff(all.vars(expr), "")
    return(rlang::set_names(rep(use, length(name)), name))
  }
  expr <- bare_formula(expr)
  called <- sub(".*::", "", deparse1(expr[[1]]))
  if (use != "" || !called %in% c("~", "+", "-", "*", ":", "/", "^", "(")) {
    use <- called
  }
  # These speak of labels if they quote one, and otherwise of codes.
  if (called %in% c("==", "!=", "%in%", "factor") && length(expr) > 2) {
    quoted <- grepl('"', deparse1(as.list(expr)$levels %||% expr[2:3]))
    use <- if (quoted) "factor" else "I"
  }
  # What follows the factor in C() names its contrasts.
  parts <- if (called == "C") list(expr[[2]]) else unname(as.list(expr)[-1])
  unlist(lapply(parts, column_uses, use))
}
