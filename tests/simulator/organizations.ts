import { keyedPage } from "./keyed-pages";
import { AwsError, type Call, type Service } from "./service";
import { DEFAULT_ACCOUNT } from "./sts";

const ORGANIZATION_ID = "o-simulated1";
const MAX_PAGE_SIZE = 20;

/** Follows changes to the organization. A path lists an account's OUs from its parent up to the root. */
export interface OrganizationWatcher {
  beforeChange(): void;
  accountMoved(account: string, from: string[], to: string[]): void;
}

/** One organization, which tests build and change through methods and clients read through the API. */
export class Organizations implements Service {
  readonly signingName = "organizations";
  readonly wire = { protocol: "json", targetPrefix: "AWSOrganizationsV20161128" } as const;
  readonly rootId = "r-root";
  readonly managementAccount = DEFAULT_ACCOUNT;

  /** Refuses every call, as for a caller with no `organizations:*` permission. */
  denyReads = false;
  /** Whether service-managed stack sets may be created. */
  trustedAccess = true;
  pageSize = MAX_PAGE_SIZE;
  watcher?: OrganizationWatcher;

  private readonly parents = new Map<string, string>();
  private readonly children = new Map<string, Set<string>>([[this.rootId, new Set()]]);
  private readonly suspended = new Set<string>();
  private readonly delegates = new Set<string>();
  private generated = 0;

  constructor() {
    this.addAccount(this.managementAccount);
  }

  /** Returns the new OU's id. */
  addOu(parent = this.rootId, id = `ou-root-${String(this.children.size).padStart(8, "0")}`): string {
    this.attach(id, parent);
    this.children.set(id, new Set());
    return id;
  }

  addAccount(account: string, parent = this.rootId): string {
    this.moveAccount(account, parent);
    return account;
  }

  /** Adds accounts with generated ids, and returns those. */
  addAccounts(count: number, parent = this.rootId): string[] {
    return Array.from({ length: count }, () => this.addAccount(String(500_000_000_000 + ++this.generated), parent));
  }

  moveAccount(account: string, parent: string | undefined): void {
    this.watcher?.beforeChange();
    const from = this.pathOf(account);
    this.children.get(from[0])?.delete(account);
    this.parents.delete(account);
    if (parent) this.attach(account, parent);
    this.watcher?.accountMoved(account, from, this.pathOf(account));
  }

  removeAccount(account: string): void {
    this.moveAccount(account, undefined);
  }

  suspend(account: string, suspended = true): void {
    this.watcher?.beforeChange();
    if (suspended) this.suspended.add(account);
    else this.suspended.delete(account);
  }

  /** Registers the account, adding it under the root if it is not yet a member. */
  addDelegatedAdministrator(account: string): void {
    if (!this.parents.has(account)) this.addAccount(account);
    this.delegates.add(account);
  }

  isSuspended(account: string): boolean {
    return this.suspended.has(account);
  }

  isDelegatedAdministrator(account: string): boolean {
    return this.delegates.has(account) && this.parents.has(account);
  }

  /** Whether the id is the root's or an OU's. */
  hasOu(id: string): boolean {
    return this.children.has(id);
  }

  /** The OUs above an account or OU, nearest first, ending with the root. Empty for an outsider. */
  pathOf(id: string): string[] {
    const parent = this.parents.get(id);
    return parent ? [parent, ...this.pathOf(parent)] : [];
  }

  /** The accounts that a stack set reaches through an OU: those at any depth, except the management account. */
  accountsUnder(ou: string): string[] {
    return [...(this.children.get(ou) ?? [])]
      .flatMap((child) => (this.hasOu(child) ? this.accountsUnder(child) : child))
      .filter((account) => account !== this.managementAccount);
  }

  handle({ action, input, account }: Call): object {
    if (!this.parents.has(account)) {
      throw new AwsError("AWSOrganizationsNotInUseException", "Your account is not a member of an organization.");
    }
    const privileged = account === this.managementAccount || this.isDelegatedAdministrator(account);
    if (this.denyReads || !(privileged || action === "DescribeOrganization")) {
      throw new AwsError("AccessDeniedException", "You don't have permissions to access this resource.");
    }
    const page = (field: string, ids: string[], describe: (id: string) => object) => {
      const { items, NextToken } = this.page(ids, input);
      return { [field]: items.map(describe), NextToken };
    };
    const accounts = (field: string, ids: string[]) => page(field, ids, (id) => this.describeAccount(id));
    switch (action) {
      case "DescribeOrganization":
        return { Organization: this.describeOrganization() };
      case "DescribeAccount":
        return { Account: this.describeAccount(input.AccountId) };
      case "ListRoots":
        return page("Roots", [this.rootId], (Id) => ({ Id, Arn: this.arn("root", Id), Name: "Root", PolicyTypes: [] }));
      case "ListParents":
        if (!this.parents.has(input.ChildId)) throw notFound("Child", input.ChildId);
        return page("Parents", [this.parents.get(input.ChildId)!], (Id) => ({ Id, Type: this.typeOf(Id) }));
      case "ListChildren":
        return page("Children", this.childrenOf(input.ParentId, input.ChildType), (Id) => ({
          Id,
          Type: input.ChildType,
        }));
      case "ListOrganizationalUnitsForParent":
        return page("OrganizationalUnits", this.childrenOf(input.ParentId, "ORGANIZATIONAL_UNIT"), (Id) => ({
          Id,
          Arn: this.arn("ou", Id),
          Name: Id,
        }));
      case "ListAccountsForParent":
        return accounts("Accounts", this.childrenOf(input.ParentId, "ACCOUNT"));
      case "ListAccounts":
        return accounts("Accounts", [this.managementAccount, ...this.accountsUnder(this.rootId)]);
      case "ListDelegatedAdministrators":
        return accounts("DelegatedAdministrators", [...this.delegates]);
      default:
        throw new AwsError("UnknownOperationException", `${action} is not simulated`);
    }
  }

  private attach(id: string, parent: string): void {
    if (!this.hasOu(parent)) throw new Error(`The simulated organization has no OU ${parent}`);
    this.children.get(parent)!.add(id);
    this.parents.set(id, parent);
  }

  private page(ids: string[], { MaxResults = MAX_PAGE_SIZE, NextToken: token }: any) {
    const code = "InvalidInputException";
    if (!(MaxResults >= 1 && MaxResults <= MAX_PAGE_SIZE)) {
      throw new AwsError(code, `MaxResults must be from 1 to ${MAX_PAGE_SIZE}.`);
    }
    return keyedPage(ids, (id) => id, { token, size: Math.min(MaxResults, this.pageSize), badTokenCode: code });
  }

  private typeOf(id: string): string {
    if (id === this.rootId) return "ROOT";
    return this.hasOu(id) ? "ORGANIZATIONAL_UNIT" : "ACCOUNT";
  }

  private childrenOf(parent: string, type: string): string[] {
    if (!this.hasOu(parent)) throw notFound("Parent", parent);
    return [...this.children.get(parent)!].filter((id) => this.typeOf(id) === type);
  }

  private arn(kind: string, id?: string): string {
    return `arn:aws:organizations::${this.managementAccount}:${kind}/${ORGANIZATION_ID}${id ? `/${id}` : ""}`;
  }

  private describeOrganization(): object {
    return {
      Id: ORGANIZATION_ID,
      Arn: this.arn("organization"),
      FeatureSet: "ALL",
      MasterAccountId: this.managementAccount,
      MasterAccountArn: this.arn("account", this.managementAccount),
      MasterAccountEmail: `${this.managementAccount}@example.com`,
    };
  }

  private describeAccount(Id: string): object {
    if (!this.parents.has(Id) || this.hasOu(Id)) throw notFound("Account", Id);
    const State = this.isSuspended(Id) ? "SUSPENDED" : "ACTIVE";
    const joined = { JoinedMethod: "CREATED", JoinedTimestamp: new Date(0) };
    return { Id, Arn: this.arn("account", Id), Name: Id, Email: `${Id}@example.com`, State, Status: State, ...joined };
  }
}

function notFound(kind: string, id: string): AwsError {
  return new AwsError(`${kind}NotFoundException`, `${kind} ${id} does not exist in the organization.`);
}
