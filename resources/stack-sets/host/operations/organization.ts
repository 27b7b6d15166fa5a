import type * as Sdk from "@aws-sdk/client-organizations";
import { collect, messageOf, rememberAnswer } from "../../../../provider";
import { ignoring, isAwsError, perConnection, type Aws } from "../../../../provider/aws";

class UnreadableOrganization extends Error {}

/** Which accounts are in which OUs. It is asked only where the instances themselves cannot tell. */
class Organization {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most runs never need this client
  private readonly sdk = require("@aws-sdk/client-organizations") as typeof Sdk;
  private readonly client: Sdk.OrganizationsClient;
  private readonly members = new Map<string, Promise<string[]>>();

  constructor(aws: Aws) {
    this.client = aws.client("organizations", this.sdk.OrganizationsClient);
  }

  /** The accounts in these OUs, at any depth. */
  async accountsIn(ous: readonly string[]): Promise<Set<string>> {
    return new Set((await Promise.all(ous.map((ou) => this.accountsUnder(ou)))).flat());
  }

  async parentOf(account: string): Promise<string> {
    const { Parents } = await this.client
      .send(new this.sdk.ListParentsCommand({ ChildId: account }))
      .catch(refusal("ListParents"));
    return Parents?.[0]?.Id ?? "";
  }

  private accountsUnder(ou: string): Promise<string[]> {
    return rememberAnswer(this.members, ou, async () => {
      const [accounts, ous] = await Promise.all([
        this.children(ou, "ACCOUNT"),
        this.children(ou, "ORGANIZATIONAL_UNIT"),
      ]);
      return [...accounts, ...(await this.accountsIn(ous))];
    });
  }

  private async children(ParentId: string, ChildType: Sdk.ChildType): Promise<string[]> {
    const pages = this.sdk.paginateListChildren({ client: this.client }, { ParentId, ChildType, MaxResults: 20 });
    const children = await collect(pages, (page) => page.Children)
      .catch(ignoring("ParentNotFoundException"))
      .catch(refusal("ListChildren"));
    return children?.map(({ Id = "" }) => Id) ?? [];
  }
}

export const organizationOf = perConnection((aws) => new Organization(aws));

function refusal(action: string): (cause: unknown) => never {
  return (cause) => {
    if (!isAwsError(cause, "AccessDeniedException", "AWSOrganizationsNotInUseException")) throw cause;
    throw new UnreadableOrganization(
      `This change depends on which accounts are in which OUs, and the organization cannot be read ` +
        `(${messageOf(cause)}). Allow organizations:${action} and run again.`,
    );
  };
}

/** For `.catch`, where the OU that AWS files an instance under is a safe second best. */
export function ifUnreadable(error: unknown): undefined {
  if (!(error instanceof UnreadableOrganization)) throw error;
  return undefined;
}
