#' A simulated study of recalled events
#'
#' **Simulated** data with the design of Hemmer, Steyvers and Miller (2010). No
#' person gave these orderings: they come from [mallows_simulate()], with events
#' and parameters that we chose. There are 6 sequences of 10 events. Three are
#' stereotyped, such as a wedding, and three have no story line.
#'
#' * `sim_events`: 28 witnesses recall the order of each sequence. Some are
#'   better than others throughout.
#' * `sim_events_prior`: 16 other people, who saw nothing, put the same events
#'   in the order that seems natural. For the random sequences they are near
#'   chance.
#' * `sim_events_truth`: the true orders.
#'
#' @format Tibbles with one row per placed event:
#' \describe{
#'   \item{task}{String: the sequence.}
#'   \item{type}{String: `"stereotyped"` or `"random"`.}
#'   \item{participant}{Integer label; not in `sim_events_truth`.}
#'   \item{item}{String: the event.}
#'   \item{position}{Integer: 1 is first.}
#' }
#' @source Simulated by `data-raw/sim-events.R` in the package's source.
#' @examples
#' sim_events
"sim_events"

#' @rdname sim_events
#' @format NULL
"sim_events_prior"

#' @rdname sim_events
#' @format NULL
"sim_events_truth"
