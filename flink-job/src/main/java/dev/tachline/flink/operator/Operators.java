package dev.tachline.flink.operator;

import dev.tachline.flink.plan.Plan;
import dev.tachline.flink.types.Arrival;
import dev.tachline.flink.types.Outgoing;
import dev.tachline.flink.types.Parcel;
import java.io.Serializable;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.util.OutputTag;

/** Makes the operators, on the task manager that runs them. */
public final class Operators {
  /** From the joins to the merges. */
  public static final OutputTag<Parcel> SHARES = new OutputTag<>("shares", Parcel.TYPE);

  /** From the joins to the judge. */
  public static final OutputTag<Parcel> REPORTS = new OutputTag<>("reports", Parcel.TYPE);

  private Operators() {}

  public static OneInputStreamOperatorFactory<Arrival, Parcel> intake(Plan plan) {
    return new Factory<>(
        IntakeOperator.class, given -> new IntakeOperator(given, new Wiring(plan)));
  }

  public static OneInputStreamOperatorFactory<Parcel, Outgoing> join(Plan plan) {
    return new Factory<>(JoinOperator.class, given -> new JoinOperator(given, new Wiring(plan)));
  }

  public static OneInputStreamOperatorFactory<Parcel, Outgoing> merge(Plan plan) {
    return new Factory<>(MergeOperator.class, given -> new MergeOperator(given, new Wiring(plan)));
  }

  public static OneInputStreamOperatorFactory<Parcel, Outgoing> judge(Plan plan) {
    return new Factory<>(JudgeOperator.class, given -> new JudgeOperator(given, new Wiring(plan)));
  }

  interface Maker<I, O> extends Serializable {
    OneInputStreamOperator<I, O> make(StreamOperatorParameters<O> given);
  }

  static final class Factory<I, O> extends AbstractStreamOperatorFactory<O>
      implements OneInputStreamOperatorFactory<I, O> {
    private static final long serialVersionUID = 1;

    private final Class<? extends OneInputStreamOperator<I, O>> type;
    private final Maker<I, O> maker;

    Factory(Class<? extends OneInputStreamOperator<I, O>> type, Maker<I, O> maker) {
      this.type = type;
      this.maker = maker;
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Flink's signature.
    public <T extends StreamOperator<O>> T createStreamOperator(StreamOperatorParameters<O> given) {
      return (T) maker.make(given);
    }

    @Override
    public Class<? extends StreamOperator<O>> getStreamOperatorClass(ClassLoader classes) {
      return type;
    }
  }
}
