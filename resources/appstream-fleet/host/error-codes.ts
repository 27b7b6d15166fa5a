// What each code in a fleet's FleetErrors means for a start. AWS publishes no such sorting, so it is this package's.
import type { FleetError, FleetErrorCode } from "@aws-sdk/client-appstream";

/** Longer than the slowest start that AWS documents, since an entry may stay listed after its cause has passed. */
export const MAY_HEAL_MS = 30 * 60_000;
/** Time for a role or policy made in the same run to spread. */
const ROLE_ERROR_MS = 60_000;

export interface Diagnosis {
  /** How long the error may last before the start has failed. */
  patienceMs: number;
  remedy: string;
}

const fatal = (remedy: string): Diagnosis => ({ patienceMs: 0, remedy });
const role = (remedy: string): Diagnosis => ({ patienceMs: ROLE_ERROR_MS, remedy });
const mayHeal = (remedy: string): Diagnosis => ({ patienceMs: MAY_HEAL_MS, remedy });

const servicePolicy = role("Attach the managed policy AmazonAppStreamServiceAccess to the role of that name.");
const badUnit = fatal('Correct domainJoinInfo.organizationalUnitDistinguishedName; it starts with "OU=".');
const directoryRights = fatal("Allow the directory's service account to create and reuse computer objects.");
const directoryPassword = fatal("Put working credentials in the directory config.");

const ERROR_CODES: Record<FleetErrorCode, Diagnosis> = {
  SUBNET_NOT_FOUND: fatal("Name only subnets that exist in vpcConfig.subnetIds."),
  INVALID_SUBNET_CONFIGURATION: fatal("Use subnets of one VPC, in zones that offer the instance type."),
  SECURITY_GROUPS_NOT_FOUND: fatal("Name only groups of the subnets' VPC in vpcConfig.securityGroupIds."),
  IGW_NOT_ATTACHED: fatal("Give the VPC an internet gateway, or turn enableDefaultInternetAccess off."),
  IMAGE_NOT_FOUND: fatal("Name an available image, or ask its owner to share it again."),
  STS_DISABLED_IN_REGION: fatal("Turn STS on for this region in the account's IAM settings."),
  VALIDATION_ERROR: fatal("Correct the setting that the message names."),
  FLEET_STOPPED: fatal("AWS stopped the fleet; fix the errors listed with this one."),
  DOMAIN_JOIN_ERROR_FILE_NOT_FOUND: badUnit,
  DOMAIN_JOIN_ERROR_INVALID_PARAMETER: badUnit,
  DOMAIN_JOIN_ERROR_MORE_DATA: badUnit,
  DOMAIN_JOIN_ERROR_ACCESS_DENIED: directoryRights,
  DOMAIN_JOIN_ERROR_DS_MACHINE_ACCOUNT_QUOTA_EXCEEDED: directoryRights,
  DOMAIN_JOIN_ERROR_LOGON_FAILURE: directoryPassword,
  DOMAIN_JOIN_NERR_PASSWORD_EXPIRED: directoryPassword,
  DOMAIN_JOIN_ERROR_NO_SUCH_DOMAIN: fatal("Make the domain controllers reachable from the fleet's subnets."),
  DOMAIN_JOIN_NERR_WORKSTATION_NOT_STARTED: fatal("Use an image with the Windows Workstation service turned on."),
  DOMAIN_JOIN_NERR_INVALID_WORKGROUP_NAME: fatal("Correct domainJoinInfo.directoryName."),
  DOMAIN_JOIN_ERROR_NOT_SUPPORTED: fatal("Take this to AWS Support."),
  DOMAIN_JOIN_INTERNAL_SERVICE_ERROR: fatal("Check the service account's rights and the organizational unit's name."),
  MACHINE_ROLE_IS_MISSING: role("Set iamRoleArn to a role that trusts appstream.amazonaws.com, or remove it."),
  IAM_SERVICE_ROLE_IS_MISSING: role("Create the role AmazonAppStreamServiceAccess, trusting appstream.amazonaws.com."),
  IAM_SERVICE_ROLE_MISSING_ENI_DESCRIBE_ACTION: servicePolicy,
  IAM_SERVICE_ROLE_MISSING_ENI_CREATE_ACTION: servicePolicy,
  IAM_SERVICE_ROLE_MISSING_ENI_DELETE_ACTION: servicePolicy,
  IAM_SERVICE_ROLE_MISSING_DESCRIBE_SUBNET_ACTION: servicePolicy,
  IAM_SERVICE_ROLE_MISSING_DESCRIBE_SECURITY_GROUPS_ACTION: servicePolicy,
  SUBNET_HAS_INSUFFICIENT_IP_ADDRESSES: mayHeal("Add a subnet, free some addresses or lower the capacity."),
  NETWORK_INTERFACE_LIMIT_EXCEEDED: mayHeal("Ask for a higher quota of network interfaces in this region."),
  FLEET_INSTANCE_PROVISIONING_FAILURE: mayHeal(
    "Check that the image and its session scripts work on this instance type.",
  ),
  INTERNAL_SERVICE_ERROR: mayHeal("Try again later, and take it to AWS Support if it lasts."),
};

const UNKNOWN_CODE = mayHeal("This package does not know the code; go by AWS's message.");
const LOST_COMPUTER = fatal("Restore the fleet's disabled or deleted computer object in Active Directory.");

export function isKnownCode({ ErrorCode = "" as FleetErrorCode }: FleetError): boolean {
  return Object.hasOwn(ERROR_CODES, ErrorCode);
}

export function diagnose(error: FleetError): Diagnosis {
  const { ErrorCode, ErrorMessage = "" } = error;
  if (ErrorCode === "INTERNAL_SERVICE_ERROR" && /user ?name or password/i.test(ErrorMessage)) return LOST_COMPUTER;
  return ErrorCode && isKnownCode(error) ? ERROR_CODES[ErrorCode] : UNKNOWN_CODE;
}

export function quote({ ErrorCode, ErrorMessage }: FleetError): string {
  return `${ErrorCode ?? "(no code)"}: ${ErrorMessage ?? "(no message)"}`;
}

/** Each error with its remedy, on lines of their own. */
export function explain(errors: readonly FleetError[]): string {
  return errors.map((error) => `\n  ${quote(error)}\n    ${diagnose(error).remedy}`).join("");
}
