// Planners are pure, yet reading the whole organization ahead of them would cost most runs calls that they never need.
import type { Aws } from "../../../../provider/aws";
import { ifUnreadable, organizationOf } from "../operations/organization";
import type { Organization } from "./coverage";

/** The answers to one kind of question, and the questions that have none yet. */
class Answers<Value> {
  readonly open = new Set<string>();
  private readonly known = new Map<string, PromiseSettledResult<Value>>();

  constructor(private readonly ask: (question: string) => Promise<Value>) {}

  get(question: string): Value | undefined {
    const answer = this.known.get(question);
    if (!answer) this.open.add(question);
    if (answer?.status === "rejected") throw answer.reason;
    return answer?.value;
  }

  async fetch(): Promise<void> {
    const questions = [...this.open];
    const answers = await Promise.allSettled(questions.map(this.ask));
    answers.forEach((answer, index) => this.known.set(questions[index] ?? "", answer));
  }
}

/** Runs a planner, reads what it asked of the organization, and runs it again until it has had every answer. */
export async function withOrganization<Plan>(aws: Aws, planner: (organization: Organization) => Plan): Promise<Plan> {
  const members = new Answers((ou) => organizationOf(aws).accountsIn([ou]));
  const parents = new Answers((account) => organizationOf(aws).parentOf(account));
  // Which parents matter depends on the members, so those are read first.
  const unanswered = () => [members, parents].find(({ open }) => open.size > 0);
  for (;;) {
    try {
      const plan = planner(snapshotOf(members, parents));
      if (!unanswered()) return plan;
    } catch (error) {
      if (!unanswered()) throw error;
    }
    await unanswered()?.fetch();
    members.open.clear();
    parents.open.clear();
  }
}

function snapshotOf(members: Answers<Set<string>>, parents: Answers<string>): Organization {
  const unions = new Map<string, Set<string>>();
  const accountsIn = (ous: readonly string[]) =>
    unions.getOrInsertComputed(ous.join(), () => new Set(ous.flatMap((ou) => [...(members.get(ou) ?? [])])));
  return {
    accountsIn,
    accountsIfReadable(ous) {
      try {
        return accountsIn(ous);
      } catch (error) {
        return ifUnreadable(error);
      }
    },
    parentOf: (account) => parents.get(account) ?? "",
  };
}
