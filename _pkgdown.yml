template:
  bootstrap: 5

reference:
  - title: Get data in
    contents:
      - read_judgments
      - read_preflib
      - ratings_from_wide
      - rankings_from_ranks
      - rankings_from_orders
      - screen_raters
  - title: Ratings
  - subtitle: Fit
    contents: [i3_fit, i3_mixed, decontaminate]
  - subtitle: Read a fit
    contents:
      - impressions
      - variance_components
      - susceptibility
      - raters
      - ends_with(".judgr_ratings")
      - ends_with(".i3_mixed")
  - subtitle: Norming
    contents: [stimulus_norms, write_norms, reliability, norms_plan]
  - subtitle: Experiments
    contents: [condition_means, condition_effects, individual_effects, carryover_tests, one_dimension]
  - subtitle: Weigh the evidence
    contents: [i3_validate, i3_placebo, group_clustering]
  - subtitle: Plan a study
    contents: [i3_plan, i3_design, i3_simulate]
  - title: Reproductions
    contents: [serial_dependence, ends_with(".serial_dependence"), serial_plan, serial_simulate]
  - title: Pairs and best-worst
    contents: [pairs_fit, item_scores, ends_with(".judgr_choices"), choices_simulate]
  - title: Orderings
  - subtitle: Fit
    contents: [mallows_fit, aggregate_rankings]
  - subtitle: Read a fit
    contents: [consensus, abilities, person_accuracy, ends_with(".mallows_fit")]
  - subtitle: Camps and groups
    contents: [camps, compare_groups]
  - subtitle: Score against a known truth
    contents: [shared_error, crowd_score, crowd_curve, starts_with("autoplot.crowd")]
  - subtitle: Distances and distributions
    contents: [kendall_distance, kendall_null, dmallows]
  - subtitle: Plan a study
    contents: [mallows_plan, mallows_simulate]
  - title: Write it up
    contents: [doubts, report_text, report_table]
  - title: Simulated data
    contents: [sim_gap, sim_events]

articles:
  - title: Guides
    navbar: ~
    contents: [judgr, data-in, ratings, experiments, norming, serial, choices, orderings]
  - title: Background
    navbar: Background
    contents: [models, replication, performance]
