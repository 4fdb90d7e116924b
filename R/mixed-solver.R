# The exact solver costs the square or the cube of a person's stimuli, and the
# cube of all stimuli. The loose one is linear: see src/mixed/solver.h.

# A person's repeated cells stay whole in the loose solver up to this many.
# Beyond it they would cost more than a bridge for each of their trials.
most_whole_cells <- 60L

#' Choose the solvers of a study
#'
#' Models are compared with whichever is quicker. The one that is reported is
#' exact if that takes little work in all, and always if it has conditions. Both
#' depend on the design alone, so a model has one likelihood.
#'
#' @param study List from `new_study()`.
#' @return List: whether the solver is loose for `choosing` and for `reporting`,
#'   and whether a fit is `long` enough to show its progress.
#' @noRd
choose_solvers <- function(study) {
  cells <- study$trials$cells
  sides <- vapply(study$slopes, `[[`, "", "side")
  each <- (!"stimulus" %in% study$held) + sum(sides == "stimulus")
  count <- function(which) tabulate(cells$person[which], study$n_people)
  dense <- as.double(each * count(cells$n > 0))
  repeated <- count(cells$n > 1)
  exact <- sum(dense * (30 * study$n_trials + 10 * dense) + 3 * repeated^3) +
    as.double(each * sum(study$analysed))^3
  loose <- 4000 * sum(study$n_trials) +
    3 * sum(repeated[repeated <= most_whole_cells]^3)
  quicker <- exact > max(2 * loose, 5e6)
  forced <- getOption("judgr.loose")
  reporting <- is.null(study$slopes) &&
    (forced %||% (quicker && exact > 2e8 && sum(study$n_rated) > 2000))
  list(
    choosing = forced %||% quicker, reporting = reporting,
    long = loose + (!reporting) * exact >= 1e8
  )
}

# A fit takes up to a kilobyte and a half for each rating. The exact solver's
# time grows as the cube of the two counts of stimuli, and with the sum over
# participants of their stimuli squared.
mixed_limits <- list(
  any = c(ratings = 2e7),
  experiment = c(stimuli = 5000, own_stimuli = 1500, pairs = 2.5e8),
  "new people" = c(own_repeats = 1500)
)

#' Refuse a study that the mixed model could not finish
#' @param kind String: a name of `mixed_limits`.
#' @param trials List from `new_trials()`.
#' @param call Environment of the function that the user called.
#' @noRd
check_mixed_size <- function(trials, kind, call) {
  limits <- c(mixed_limits$any, mixed_limits[[kind]])
  own <- tabulate(trials$cells$person)
  sizes <- c(
    ratings = length(trials$cell), stimuli = length(trials$stimuli),
    own_stimuli = max(own), pairs = sum((own + 1)^2),
    own_repeats = max(tabulate(trials$cells$person[tabulate(trials$cell) > 1]))
  )
  over <- names(which(sizes[names(limits)] > limits))
  if (length(over) == 0) {
    return(invisible())
  }
  over <- over[[1]]
  what <- c(
    ratings = "ratings", stimuli = "stimuli",
    own_stimuli = "stimuli for one participant",
    pairs = "pairs of stimuli within participants",
    own_repeats = "stimuli that one participant rated twice"
  )[[over]]
  abort_judgr(
    "limit",
    c(
      "This study is too large for the mixed model.",
      x = paste(
        "It has {format_count(sizes[[over]])}", paste0(what, ","),
        "and the limit is {format_count(limits[[over]])}."
      ),
      i = switch(
        over,
        ratings = "Fit part of it, and {.fn decontaminate} the rest in
                   batches.",
        own_repeats = "Fit these ratings with {.fn i3_mixed}, together with
                       the pool.",
        "That limit is for fits with {.arg conditions}. Analyse a part of the
       stimuli, or fit without them."
      )
    ),
    call = call
  )
}
