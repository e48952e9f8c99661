package dev.tachline.app.billing;

import dev.tachline.app.route.Access;
import dev.tachline.app.route.Call;
import dev.tachline.app.route.Endpoint;
import dev.tachline.app.route.Reply;
import dev.tachline.sinks.billing.BillingJson;
import dev.tachline.sinks.billing.Books;
import dev.tachline.sinks.billing.Erasing;
import dev.tachline.sinks.billing.Erasure;
import dev.tachline.sinks.billing.PipelineWatch;
import java.io.IOException;
import java.util.List;

/** The routes that erase a tenant, and that give its name to a new one. */
record EraseRoutes(Books books, PipelineWatch pipeline) {
  static final String PATH = "/api/v1/erase";
  static final String READMIT = PATH + "/readmit";

  List<Endpoint> endpoints() {
    return List.of(
        Endpoint.post(PATH, Access.ADMINS, "Erase a tenant, or say what that would remove.")
            .takes("tenant", "confirm", "with_invoices", "allow_unbilled")
            .answer(Parameters.refusing(this::erase)),
        Endpoint.post(READMIT, Access.ADMINS, "Let a new tenant have an erased one's name.")
            .takes("tenant", "from")
            .answer(Parameters.refusing(call -> reply(erasing(call).readmit(call.time("from"))))));
  }

  private Reply erase(Call call) throws IOException {
    Erasing erasing = erasing(call);
    boolean withInvoices = call.flag("with_invoices");
    boolean allowUnbilled = call.flag("allow_unbilled");
    if (!call.flag("confirm")) {
      return reply(erasing.preview(withInvoices));
    }
    return reply(
        erasing.erase(
            withInvoices, allowUnbilled ? null : pipeline.settled(InvoiceRoutes.CLOSING_PATIENCE)));
  }

  private Erasing erasing(Call call) throws IOException {
    Parameters.requireNoBody(call);
    return new Erasing(books, Parameters.required(call, "tenant"));
  }

  private static Reply reply(Erasure erasure) {
    return Reply.json(BillingJson.tree(erasure));
  }
}
