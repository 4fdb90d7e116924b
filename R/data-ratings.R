#' Simulated rating studies
#'
#' Three **simulated** data sets with the designs of the studies in Mozer, Link
#' and Pashler (2011). No person made these ratings: they come from
#' [i3_simulate()], with effects that we chose. All are on a scale from 1 to 10.
#'
#' * `sim_gap`: 76 participants judge 10 gaps between dots, in 18 passes. The
#'   truth is the size of the gap.
#' * `sim_movies`: 115 participants say how much they want to see 50 films, in 4
#'   passes. No genre appears twice running.
#' * `sim_morality`: 50 participants judge how wrong 25 actions are, in 4
#'   passes.
#'
#' @format Tibbles with one row per trial:
#' \describe{
#'   \item{participant}{Integer label.}
#'   \item{trial}{Integer: the order of presentation.}
#'   \item{pass}{Integer: which showing of the stimulus this is.}
#'   \item{stimulus}{Integer or string label.}
#'   \item{genre}{String, in `sim_movies` only.}
#'   \item{rating}{Integer.}
#'   \item{truth}{Number: the impression that the rating was simulated from.}
#' }
#' @source Simulated by `data-raw/sim-ratings.R` in the package's source.
#' @examples
#' sim_morality
"sim_gap"

#' @rdname sim_gap
#' @format NULL
"sim_movies"

#' @rdname sim_gap
#' @format NULL
"sim_morality"
