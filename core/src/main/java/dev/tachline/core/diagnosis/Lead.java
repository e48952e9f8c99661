package dev.tachline.core.diagnosis;

/**
 * A cause for which there is evidence.
 *
 * @param where the requests in which the symptom shows
 * @param factor by how much the cause multiplies work or time, which ranks it among its peers
 * @param reason the sentences that follow the one on the symptom
 */
record Lead(
    Cause cause,
    Symptom symptom,
    Periods where,
    Source source,
    double factor,
    Basis basis,
    String reason) {
  /** What a lead rests on. */
  enum Basis {
    MEASURED,
    /** No stage timing or count shows it directly. */
    INFERRED,
    /** Something got worse, and nothing else explains it. */
    ELIMINATION
  }

  Finding finding(String model) {
    return new Finding(
        cause,
        symptom.key,
        model,
        source.tenant(),
        source.node(),
        basis != Basis.MEASURED,
        symptom.headline(where) + " " + reason);
  }
}
