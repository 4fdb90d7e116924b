# Which terms some choices can have and do have, and the fit of that model.

#' What the choices lack for each term that they cannot have
#' @param choices List from `new_choices()`.
#' @param ordered Flag: is the order of the trials known?
#' @return Character vector, named by the engine's terms.
#' @noRd
choice_needs <- function(choices, ordered) {
  shown <- choices$shown
  several <- vctrs::vec_unique_count(shown$person) > 1
  left <- shown$rank[c(TRUE, FALSE)]
  sided <- if (choices$kind != "pairs") {
    "pairs"
  } else if (abs(mean(left[left != 0])) > 0.9) {
    "a `left` item that is sometimes chosen and sometimes not"
  }
  repeats <- anyDuplicated(pair_ids(shown$person, shown$item)) > 0
  c(
    side = sided, scale = if (!several) "two participants",
    taste = if (!several || !repeats) {
      "two participants, and one who saw an item twice"
    },
    last = sided %||% if (!ordered || !any(shown$last != 0)) {
      "a `trial` column, and a participant with two trials"
    }
  )
}

#' Choose the terms of a model of choices, and fit it
#'
#' Each term is kept if it clearly improves on those kept before it.
#'
#' @param allow_for Character vector from `check_allow_for()`.
#' @param call Environment of the function that the user called.
#' @inheritParams choice_needs
#' @return List from `choice_estimates()`.
#' @noRd
choose_choices <- function(choices, allow_for, ordered, call) {
  auto <- identical(allow_for, "auto")
  asked <- asked_choice_terms(choices, allow_for, ordered, call)
  with_ticks(nrow(choices$shown) > 4e4, function(tick) {
    study <- c(choices_study(choices, asked, tick), list(call = call))
    model <- fit_choices(plain_choices(study), study, rough_control)
    study <- with_spread_bounds(study, model, choices)
    if (model$parameters[["stimulus"]] < study$parameters$lower[[1]]) {
      model <- fit_choices(model, study, rough_control)
    }
    study$start$effect <- posterior_of(model, study, "stimulus")
    for (term in if (!auto || !study$faultless) asked) {
      model <- if (auto) {
        try_choice_term(model, study, term)
      } else {
        fit_choices(with_choice_term(model, term), study, rough_control)
      }
    }
    if (auto) model <- retry_discrimination(model, study)
    model[c("loose", "restricted")] <- list(study$reporting, TRUE)
    model <- fit_choices(model, study, mixed_control(0.01, 0.03, 0.03, 200))
    choice_estimates(model, study, choices)
  })
}

# The engine's terms to fit or, for "auto", to try.
asked_choice_terms <- function(choices, allow_for, ordered, call) {
  needs <- choice_needs(choices, ordered)
  if (identical(allow_for, "auto")) {
    asked <- setdiff(choice_terms, names(needs))
    return(setdiff(asked, c(
      if ("side" %in% asked && !sides_vary(choices)) c("side", "last"),
      if ("last" %in% asked && seems_sorted(choices)) "last"
    )))
  }
  asked <- choice_terms[names(choice_terms) %in% allow_for]
  for (term in names(asked)[asked %in% names(needs)]) {
    abort_judgr("argument", "To allow for {.val {term}} takes
      {needs[[asked[[term]]]]}.", call = call)
  }
  unname(asked)
}

# The scores' variance is the study's first parameter. Choices without a fault
# say nothing of it, and so it is set.
with_spread_bounds <- function(study, model, choices) {
  score <- posterior_of(model, study, "stimulus")
  study$faultless <- is_faultless(choices, score)
  least <- max(study$parameters$lower[[1]], least_spread(model, study, choices))
  study$parameters$lower[[1]] <- if (study$faultless) 4 else least
  if (study$faultless) study$parameters$upper[[1]] <- 4
  study
}

# The model with one more term, if that is clearly better.
try_choice_term <- function(model, study, term) {
  wider <- function(model, term) {
    fit_choices(with_choice_term(model, term), study, rough_control)
  }
  # People who keep to a side would seem to repeat their last response.
  guarded <- term == "last" && !"side" %in% model$terms
  base <- if (guarded) wider(model, "side") else model
  found <- wider(base, term)
  gain <- base$deviance - found$deviance
  if (found$converged && gain > enough_gain(term)) found else model
}

# Judges seldom are alike, and to take them so would flatten the scale. So their
# discrimination is kept at the 5% level for a variance.
enough_gain <- function(term) {
  if (term == "scale") 2.71 else clear_gain(1 + (term == "side"))
}

# Strong tastes or leans pass for poor discrimination until they are fitted. But
# taste can stand in for it too, so beside that it goes only if it adds nothing.
retry_discrimination <- function(model, study) {
  if (!"scale" %in% model$terms || length(model$terms) == 1) {
    return(model)
  }
  alike <- fit_choices(without_term(model, "scale"), study, rough_control)
  enough <- if ("taste" %in% model$terms) 0.5 else enough_gain("scale")
  if (alike$deviance - model$deviance > enough) model else alike
}

# At no taste the likelihood is flat, so its search starts elsewhere.
with_choice_term <- function(model, term) {
  if (term == "taste") model$parameters[["taste"]] <- 0.4
  replace(model, "terms", list(c(model$terms, term)))
}

# As `plain_model()`.
plain_choices <- function(study) {
  n <- length(study$trials$depth)
  start <- study$parameters
  list(
    terms = character(), h = 0L, factors = 0L, moderators = 0L,
    restricted = FALSE, loose = study$choosing,
    parameters = rlang::set_names(start$start, start$name),
    sites = list(ratings = rep(c(0, 1.2), n))
  )
}

#' `fit_model()` for choices, with the posterior
#' @param held Character vector, or `NULL`. If given, all parameters stay as
#'   they are, and the gradient is by these.
#' @inheritParams fit_model
#' @noRd
fit_choices <- function(model, study, control, held = NULL) {
  free <- intersect(c("stimulus", "cut:1", model$terms), study$parameters$name)
  if (!is.null(held)) {
    free <- held
    study$parameters[c("lower", "upper")] <- list(unname(model$parameters))
  }
  fitted <- fit_model(model, study, control, free, list(posterior = TRUE))
  if (!is.finite(fitted$deviance)) {
    abort_judgr("numerical", "The likelihood of these choices cannot be computed
      accurately. Name fewer terms in {.arg allow_for}.", call = study$call)
  }
  # Stretches and scores can run off together, to another order.
  if ("scale" %in% free && is.null(held)) {
    both <- crossprod(cbind(
      study$start$effect, posterior_of(fitted, study, "stimulus")
    ))
    fitted$converged <- fitted$converged &&
      both[1, 2] >= 0.7 * sqrt(both[1, 1] * both[2, 2])
  }
  fitted
}

#' A fit's own model, at its parameters, on other choices
#' @param fit A `judgr_choices`.
#' @param choices List like the fit's own, with the same items and any more.
#' @param closely Flag: use the solver that the fit reported?
#' @return List: the `model` and the `study`.
#' @noRd
refit_choices <- function(fit, choices, closely) {
  terms <- unname(choice_terms[fit$terms])
  study <- choices_study(choices, terms)
  study$family <- fit$family
  study$parameters <- choice_parameters(choices, !is_binary(fit$family))
  study$start$effect <- pick(fit$score, seq_along(choices$items), 0)
  model <- utils::modifyList(plain_choices(study), list(
    terms = terms, parameters = fit$parameters, restricted = TRUE,
    loose = if (closely) study$reporting else study$choosing
  ))
  control <- if (closely) mixed_control(1, 0.03, 0.03, 200) else rough_control
  model <- fit_choices(model, study, control, held = character())
  list(model = model, study = study)
}
