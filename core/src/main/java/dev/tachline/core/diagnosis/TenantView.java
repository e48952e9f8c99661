package dev.tachline.core.diagnosis;

import java.util.List;

/** A diagnosis as one tenant sees it. This is the one place that keeps other tenants out of it. */
final class TenantView {
  private static final Bar FELT = new Bar(1.1, 1.3, 0, 2);

  private TenantView() {}

  static Periods own(Periods periods, String tenant) {
    return periods.where(each -> each.tenant.equals(tenant));
  }

  /** Whether the tenant is the source, or its own requests show the symptom. */
  static boolean concerns(Lead lead, Periods periods, String tenant) {
    Periods own = own(periods, tenant);
    if (own.before().isEmpty() || own.after().isEmpty()) {
      return false;
    }
    if (lead.source().tenant() != null
        && (lead.cause() == Cause.ERRORS || lead.cause() == Cause.SLOW_STAGE)) {
      return tenant.equals(lead.source().tenant());
    }
    if (lead.symptom() == Symptom.STRANDED) {
      return own.both().anyMatch(Observation::isStranded);
    }
    Measure measure = lead.symptom().measure;
    return tenant.equals(lead.source().tenant())
        || (lead.symptom() == Symptom.FAILURES
            ? own.contrast(measure).z() >= 1
            : Rise.of(own, measure, FELT, List::size).isPresent());
  }

  /** Its figures are the tenant's own. Of the others it tells only that there are some. */
  static Finding confidential(Lead lead, ModelCase found, String tenant) {
    String source = lead.source().tenant();
    boolean isOwn = tenant.equals(source);
    boolean inferred = lead.basis() != Lead.Basis.MEASURED;
    String evidence =
        lead.symptom().headline(own(found.periods(), tenant))
            + " "
            + inGeneral(lead.cause())
            + (source == null
                ? ""
                : isOwn ? " The source is your own requests." : " The source is another tenant.")
            + (inferred ? " This is inferred." : "");
    return new Finding(
        lead.cause(),
        lead.symptom().key,
        found.model(),
        isOwn ? tenant : null,
        lead.source().node(),
        inferred,
        evidence);
  }

  private static String inGeneral(Cause cause) {
    return switch (cause) {
      case TRAFFIC_UP -> "The model is getting more traffic.";
      case CAPACITY_DOWN -> "The model has less capacity than it had.";
      case LONGER_PROMPTS -> "Prompts are longer.";
      case CACHE_HITS_DOWN -> "Less of the prompts is found in the cache.";
      case SLOW_DECODE -> "Tokens are produced more slowly at equal load.";
      case PREFILL_INTERFERENCE -> "Answers stall while long prompts are processed.";
      case KV_TRANSFER -> "The KV cache takes longer to reach the decoder.";
      case SLOW_STAGE -> "A step outside the engine takes longer.";
      case ERRORS -> "More requests fail.";
    };
  }
}
