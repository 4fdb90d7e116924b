# The exact solver costs the square or the cube of a person's stimuli, and the
# cube of all stimuli. The loose one is linear: see src/mixed/solver.h.

# A person's repeated cells stay whole in the loose solver up to this many.
# Beyond it they would cost more than a bridge for each of their trials.
most_whole_cells <- 60L

#' Choose the solvers of a study
#'
#' Models are compared with whichever is quicker. The one that is reported is
#' exact if that takes little work in all. Both
#' depend on the design alone, so a model has one likelihood.
#'
#' @param study List from `new_study()`.
#' @return List: whether the solver is loose for `choosing` and for `reporting`,
#'   whether its REML needs the `mirror`, and whether a fit is `long` enough to
#'   show its progress.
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
  affordable <- if (sum(study$n_rated) > 2000) 2e8 else 1e9
  reporting <- forced %||% (quicker && exact > affordable)
  # Among many units, the few that the fixed effects use up do not matter.
  labels <- lapply(study$trials$groups, `[[`, "labels")
  units <- c(sum(study$analysed), lengths(labels))
  few <- !is.null(study$slopes) && each > 0 &&
    min(units) < 100 * (1 + between_df(study$trials, "stimulus"))
  list(
    choosing = forced %||% quicker, reporting = reporting,
    mirror = reporting && few,
    long = loose + (!reporting) * exact >= 1e8
  )
}

# Even the plainest fit takes a kilobyte and a half for each rating. Time grows
# as the cube of the groups' levels, and for new people as that of their
# repeated stimuli.
mixed_limits <- list(
  any = c(ratings = 2e7, levels = 5000), "new people" = c(own_repeats = 1500)
)

#' Refuse a study that the mixed model could not finish
#' @param kind String: a name of `mixed_limits`.
#' @param trials List from `new_trials()`.
#' @param call Environment of the function that the user called.
#' @noRd
check_mixed_size <- function(trials, kind, call) {
  limits <- c(mixed_limits$any, if (kind != "any") mixed_limits[[kind]])
  places <- lapply(place_groups(trials, character()), `[[`, "where")
  dense <- Filter(function(x) is.null(x$owner) && is.null(x$stimulus), places)
  sizes <- c(
    ratings = length(trials$cell),
    levels = sum(lengths(lapply(trials$groups[names(dense)], `[[`, "labels"))),
    own_repeats = max(tabulate(trials$cells$person[tabulate(trials$cell) > 1]))
  )
  over <- names(which(sizes[names(limits)] > limits))
  if (length(over) == 0) {
    return(invisible())
  }
  over <- over[[1]]
  what <- c(
    ratings = "ratings", levels = "levels of `groups`",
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
        levels = "Leave out the group with the most levels."
      )
    ),
    call = call
  )
}
