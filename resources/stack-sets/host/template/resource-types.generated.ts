// Written by `npm run resource-types` from @aws-cdk/aws-service-spec (Apache-2.0, Amazon.com, Inc.). Do not edit.
// type | marks | properties that replace it | properties that may | properties that hold permissions
export const RESOURCE_TYPES: string = `
AWS::ACMPCA::CertificateAuthorityActivation||CertificateAuthorityArn||
AWS::ACMPCA::CertificateAuthority||CsrExtensions KeyAlgorithm KeyStorageSecurityStandard ServiceAffiliation SigningAlgorithm Subject Type UsageMode||
AWS::ACMPCA::Certificate||ApiPassthrough CertificateAuthorityArn CertificateSigningRequest SigningAlgorithm TemplateArn Validity ValidityNotBefore||
AWS::ACMPCA::Permission||Actions CertificateAuthorityArn Principal SourceAccount||
AWS::AIOps::InvestigationGroup||Name RetentionInDays||
AWS::APIPortal::DiscoveryConfiguration||||
AWS::APIPortal::DiscoveryEnablement||Id||
AWS::APIPortal::ManagedApi||ApiSignature||
AWS::APIPortal::OrganizationDiscoveryConfiguration||||
AWS::APIPortal::PortalPublication||PortalArn||
AWS::APIPortal::Portal||||
AWS::APIPortal::ProductApiPage||ManagedApiId ProductId||
AWS::APIPortal::ProductDisplayOrder||ProductId||
AWS::APIPortal::ProductManagedApiAssociation||ProductId||
AWS::APIPortal::ProductPage||ProductId||
AWS::APIPortal::ProductSharingPolicy||ProductId||
AWS::APIPortal::Product||||
AWS::APS::AnomalyDetector||Alias Workspace||
AWS::APS::ResourcePolicy||WorkspaceArn||
AWS::APS::RuleGroupsNamespace||Name Workspace||
AWS::APS::Scraper||Source||
AWS::APS::Workspace||KmsKeyArn||
AWS::ARCRegionSwitch::Plan||Name PrimaryRegion RecoveryApproach Regions||
AWS::ARCZonalShift::AutoshiftObserverNotificationStatus||Status||
AWS::ARCZonalShift::ZonalAutoshiftConfiguration||ResourceIdentifier||
AWS::AWSExternalAnthropic::Workspace||DataResidency||
AWS::AccessAnalyzer::Analyzer||AnalyzerName Type||
AWS::AccessAnalyzer::ArchiveRule||AnalyzerName RuleName||
AWS::AccountAccess::Application||IdentitySource||
AWS::AccountAccess::Entitlement||ApplicationArn Entitlement||
AWS::AgentRegistry::Publisher||Value||
AWS::AgentRegistry::RegistryRecord||RecordType RegistryId||
AWS::AgentRegistry::Registry||AuthorizerType EncryptionConfiguration||
AWS::AmazonMQ::Broker||AuthenticationStrategy BrokerName DeploymentMode EncryptionOptions EngineType PubliclyAccessible StorageType SubnetIds||
AWS::AmazonMQ::ConfigurationAssociation||Broker||
AWS::AmazonMQ::Configuration||AuthenticationStrategy EngineType EngineVersion Name||
AWS::Amplify::App||||
AWS::Amplify::Branch||AppId BranchName||
AWS::Amplify::Domain||AppId DomainName||
AWS::Amplify::Webhook||AppId||
AWS::AmplifyGen3::App||AppName||
AWS::AmplifyGen3::DomainAssociation||AppName DnsManagementType DomainName||
AWS::AmplifyGen3::Environment||AppName EnvironmentName||
AWS::AmplifyGen3::IntegrationConfiguration||IntegrationName IntegrationTypeId||
AWS::AmplifyGen3::IntegrationConnection||EnvironmentArn IntegrationArn||
AWS::AmplifyGen3::NetworkConnector||NetworkConnectorName||
AWS::AmplifyUIBuilder::Component||AppId EnvironmentName Tags||
AWS::AmplifyUIBuilder::Form||AppId EnvironmentName Tags||
AWS::AmplifyUIBuilder::Theme||AppId EnvironmentName Tags||
AWS::ApiGateway::Account||||
AWS::ApiGateway::ApiKey||GenerateDistinctId Name Value||
AWS::ApiGateway::Authorizer||RestApiId||
AWS::ApiGateway::BasePathMappingV2||BasePath DomainNameArn||
AWS::ApiGateway::BasePathMapping||BasePath DomainName||
AWS::ApiGateway::ClientCertificate||||
AWS::ApiGateway::Deployment||DeploymentCanarySettings RestApiId||
AWS::ApiGateway::DocumentationPart||Location RestApiId||
AWS::ApiGateway::DocumentationVersion||DocumentationVersion RestApiId||
AWS::ApiGateway::DomainNameAccessAssociation||AccessAssociationSource AccessAssociationSourceType DomainNameArn Tags||
AWS::ApiGateway::DomainNameV2||DomainName EndpointConfiguration SecurityPolicy||Policy
AWS::ApiGateway::DomainName||DomainName||
AWS::ApiGateway::GatewayResponse||ResponseType RestApiId||
AWS::ApiGateway::Method||HttpMethod ResourceId RestApiId||
AWS::ApiGateway::Model||ContentType Name RestApiId||
AWS::ApiGateway::RequestValidator||Name RestApiId||
AWS::ApiGateway::Resource||ParentId PathPart RestApiId||
AWS::ApiGateway::RestApi||||Policy
AWS::ApiGateway::Stage||RestApiId StageName||
AWS::ApiGateway::UsagePlanKey||KeyId KeyType UsagePlanId||
AWS::ApiGateway::UsagePlan||||
AWS::ApiGateway::VpcLink||TargetArns||
AWS::ApiGatewayV2::ApiGatewayManagedOverrides||ApiId||
AWS::ApiGatewayV2::ApiMapping||DomainName||
AWS::ApiGatewayV2::Api||ProtocolType||
AWS::ApiGatewayV2::Authorizer||ApiId||
AWS::ApiGatewayV2::Deployment||ApiId||
AWS::ApiGatewayV2::DomainName||DomainName||
AWS::ApiGatewayV2::IntegrationResponse||ApiId IntegrationId||
AWS::ApiGatewayV2::Integration||ApiId||
AWS::ApiGatewayV2::Model||ApiId||
AWS::ApiGatewayV2::PortalProduct||||
AWS::ApiGatewayV2::RouteResponse||ApiId RouteId||
AWS::ApiGatewayV2::Route||ApiId||
AWS::ApiGatewayV2::RoutingRule||DomainNameArn||
AWS::ApiGatewayV2::Stage||ApiId StageName||
AWS::ApiGatewayV2::VpcLink||SecurityGroupIds SubnetIds||
AWS::AppConfig::Application||||
AWS::AppConfig::ConfigurationProfile||ApplicationId LocationUri Type||
AWS::AppConfig::DeploymentStrategy||Name ReplicateTo||
AWS::AppConfig::Deployment||ApplicationId ConfigurationProfileId ConfigurationVersion DeploymentStrategyId Description DynamicExtensionParameters EnvironmentId KmsKeyIdentifier Tags||
AWS::AppConfig::Environment||ApplicationId||
AWS::AppConfig::ExperimentDefinition||ApplicationIdentifier ConfigurationProfileIdentifier EnvironmentIdentifier FlagKey Name||
AWS::AppConfig::ExperimentRun||ApplicationIdentifier ExperimentDefinitionIdentifier||
AWS::AppConfig::ExtensionAssociation||ExtensionIdentifier ExtensionVersionNumber ResourceIdentifier Tags||
AWS::AppConfig::Extension||Name Tags||
AWS::AppConfig::HostedConfigurationVersion||ApplicationId ConfigurationProfileId Content ContentType Description LatestVersionNumber VersionLabel||
AWS::AppFabric::AppAuthorization||App AppBundleIdentifier AuthType||
AWS::AppFabric::AppBundle||CustomerManagedKeyIdentifier||
AWS::AppFabric::IngestionDestination||AppBundleArn IngestionArn ProcessingConfiguration||
AWS::AppFabric::Ingestion||App AppBundleArn IngestionType TenantId||
AWS::AppFlow::ConnectorProfile||ConnectorLabel ConnectorProfileName ConnectorType||
AWS::AppFlow::Connector||ConnectorLabel||
AWS::AppFlow::Flow||FlowName KMSArn||
AWS::AppIntegrations::Application||||
AWS::AppIntegrations::DataIntegration||KmsKey ScheduleConfig SourceURI||
AWS::AppIntegrations::EventIntegration||EventBridgeBus EventFilter Name||
AWS::AppMesh::GatewayRoute||GatewayRouteName MeshName MeshOwner VirtualGatewayName||
AWS::AppMesh::Mesh||MeshName||
AWS::AppMesh::Route||MeshName MeshOwner RouteName VirtualRouterName||
AWS::AppMesh::VirtualGateway||MeshName MeshOwner VirtualGatewayName||
AWS::AppMesh::VirtualNode||MeshName MeshOwner VirtualNodeName||
AWS::AppMesh::VirtualRouter||MeshName MeshOwner VirtualRouterName||
AWS::AppMesh::VirtualService||MeshName MeshOwner VirtualServiceName||
AWS::AppRunner::AutoScalingConfiguration||AutoScalingConfigurationName MaxConcurrency MaxSize MinSize Tags||
AWS::AppRunner::ObservabilityConfiguration||ObservabilityConfigurationName Tags TraceConfiguration||
AWS::AppRunner::Service||EncryptionConfiguration ServiceName Tags||
AWS::AppRunner::VpcConnector||SecurityGroups Subnets Tags VpcConnectorName||
AWS::AppRunner::VpcIngressConnection||ServiceArn Tags VpcIngressConnectionName||
AWS::AppStream::AppBlockBuilder||Name||
AWS::AppStream::AppBlock||Description DisplayName Name PackagingType PostSetupScriptDetails SetupScriptDetails SourceS3Location||
AWS::AppStream::ApplicationEntitlementAssociation||ApplicationIdentifier EntitlementName StackName||
AWS::AppStream::ApplicationFleetAssociation||ApplicationArn FleetName||
AWS::AppStream::Application||InstanceFamilies Name Platforms||
AWS::AppStream::DirectoryConfig||DirectoryName||
AWS::AppStream::Entitlement||Name StackName||
AWS::AppStream::Fleet||FleetType Name||
AWS::AppStream::ImageBuilder||AccessEndpoints AppstreamAgentVersion DisableIMDSV1 DomainJoinInfo EnableDefaultInternetAccess IamRoleArn ImageArn ImageName InstanceType Name RootVolumeConfig SoftwaresToInstall SoftwaresToUninstall VpcConfig||
AWS::AppStream::StackFleetAssociation||||
AWS::AppStream::StackUserAssociation||AuthenticationType SendEmailNotification StackName UserName||
AWS::AppStream::Stack||Name||
AWS::AppStream::User||AuthenticationType FirstName LastName MessageAction UserName||
AWS::AppSync::ApiCache||ApiId AtRestEncryptionEnabled TransitEncryptionEnabled||
AWS::AppSync::ApiKey||ApiId||
AWS::AppSync::Api||||
AWS::AppSync::ChannelNamespace||ApiId Name||
AWS::AppSync::DataSource||ApiId Name||
AWS::AppSync::DomainNameApiAssociation||DomainName||
AWS::AppSync::DomainName||CertificateArn DomainName||
AWS::AppSync::FunctionConfiguration||ApiId||
AWS::AppSync::GraphQLApi||||
AWS::AppSync::GraphQLSchema||ApiId||
AWS::AppSync::Resolver||ApiId FieldName TypeName||
AWS::AppSync::SourceApiAssociation||MergedApiIdentifier SourceApiIdentifier||
AWS::AppSync::Type||ApiId||
AWS::AppTest::TestCase||Name||
AWS::ApplicationAutoScaling::ScalableTarget||ResourceId ScalableDimension ServiceNamespace||
AWS::ApplicationAutoScaling::ScalingPolicy||PolicyName ResourceId ScalableDimension ScalingTargetId ServiceNamespace||
AWS::ApplicationInsights::Application||GroupingType ResourceGroupName||
AWS::ApplicationSignals::Discovery||||
AWS::ApplicationSignals::GroupingConfiguration||||
AWS::ApplicationSignals::InstrumentationConfig||AttributeFilters CaptureConfiguration Description Environment ExpiresAt InstrumentationType Location Service SignalType||
AWS::ApplicationSignals::ServiceLevelObjective||Name||
AWS::Assurance::Environment||DomainPrefix EnvironmentName||
AWS::Athena::CapacityReservation||Name||
AWS::Athena::DataCatalog||Name||
AWS::Athena::NamedQuery||Database Description Name QueryString WorkGroup||
AWS::Athena::PreparedStatement||StatementName WorkGroup||
AWS::Athena::SystemTables||KmsKeyArn TableName||
AWS::Athena::WorkGroup||Name||
AWS::AuditManager::AssessmentFramework||||
AWS::AuditManager::Assessment||AwsAccount FrameworkId||
AWS::AutoScaling::AutoScalingGroup||AutoScalingGroupName InstanceId||
AWS::AutoScaling::LaunchConfiguration||AssociatePublicIpAddress BlockDeviceMappings ClassicLinkVPCId ClassicLinkVPCSecurityGroups EbsOptimized IamInstanceProfile ImageId InstanceId InstanceMonitoring InstanceType KernelId KeyName LaunchConfigurationName MetadataOptions PlacementTenancy RamDiskId SecurityGroups SpotPrice UserData||
AWS::AutoScaling::LifecycleHook||AutoScalingGroupName LifecycleHookName||
AWS::AutoScaling::ScalingPolicy||AutoScalingGroupName||
AWS::AutoScaling::ScheduledAction||AutoScalingGroupName||
AWS::AutoScaling::WarmPool||AutoScalingGroupName||
AWS::AutoScalingPlans::ScalingPlan||||
AWS::B2BI::Capability||Type||
AWS::B2BI::Partnership||Email Phone ProfileId||
AWS::B2BI::Profile||Logging||
AWS::B2BI::Transformer||||
AWS::BCM::Dashboard||||
AWS::BCM::ScheduledReport||||
AWS::BCMDataExports::Export||||
AWS::Backup::BackupAccessPoint||AccessPointInTime AccessPointPolicy Name RecoveryPointArn||AccessPointPolicy
AWS::Backup::BackupPlan||||
AWS::Backup::BackupSelection||BackupPlanId BackupSelection||
AWS::Backup::BackupVault|data|BackupVaultName EncryptionKeyArn||AccessPolicy
AWS::Backup::Framework||FrameworkName||
AWS::Backup::LegalHold||Description RecoveryPointSelection Title||
AWS::Backup::LogicallyAirGappedBackupVault||BackupVaultName EncryptionKeyArn MaxRetentionDays MinRetentionDays||AccessPolicy
AWS::Backup::ReportPlan||ReportPlanName||
AWS::Backup::RestoreTestingPlan||RestoreTestingPlanName||
AWS::Backup::RestoreTestingSelection||ProtectedResourceType RestoreTestingPlanName RestoreTestingSelectionName||
AWS::Backup::TieringConfiguration||TieringConfigurationName||
AWS::BackupExternal::ApplianceNode||ApplianceArn InstanceId||
AWS::BackupExternal::Appliance||ApplianceName EnvironmentType NodeFaultTolerance||
AWS::BackupExternal::ResourceProvider||ApplianceArn ProviderType||
AWS::BackupExternal::ResourceTarget||Arn||
AWS::BackupGateway::Hypervisor||KmsKeyArn Tags||
AWS::Batch::ComputeEnvironment||ComputeEnvironmentName EksConfiguration Tags Type||
AWS::Batch::ConsumableResource||ConsumableResourceName ResourceType||
AWS::Batch::JobDefinition||JobDefinitionName Tags||
AWS::Batch::JobQueue||JobQueueName JobQueueType Tags||
AWS::Batch::QuotaShare||JobQueue QuotaShareName||
AWS::Batch::SchedulingPolicy||Name Tags||
AWS::Batch::ServiceEnvironment||ServiceEnvironmentName ServiceEnvironmentType||
AWS::BcmPricingCalculator::BillEstimate||BillScenarioId||
AWS::BcmPricingCalculator::BillScenario||||
AWS::BcmPricingCalculator::WorkloadEstimate||RateType||
AWS::Bedrock::AgentAlias||AgentId||
AWS::Bedrock::Agent||||
AWS::Bedrock::ApplicationInferenceProfile||Description InferenceProfileName ModelSource||
AWS::Bedrock::AutomatedReasoningPolicyVersion||LastUpdatedDefinitionHash PolicyArn Tags||
AWS::Bedrock::AutomatedReasoningPolicy||KmsKeyId||
AWS::Bedrock::Blueprint||BlueprintName Type||
AWS::Bedrock::DataAutomationLibrary||EncryptionConfiguration LibraryName||
AWS::Bedrock::DataAutomationProject||ProjectName ProjectType||
AWS::Bedrock::DataSource||KnowledgeBaseId||
AWS::Bedrock::EnforcedGuardrailConfiguration||||
AWS::Bedrock::FlowAlias||FlowArn||
AWS::Bedrock::FlowVersion||Description FlowArn||
AWS::Bedrock::Flow||||
AWS::Bedrock::GuardrailVersion||Description GuardrailIdentifier||
AWS::Bedrock::Guardrail||||
AWS::Bedrock::IntelligentPromptRouter||Description FallbackModel Models PromptRouterName RoutingCriteria||
AWS::Bedrock::KnowledgeBasePolicy|permissions|KnowledgeBaseId||
AWS::Bedrock::KnowledgeBase||StorageConfiguration||
AWS::Bedrock::PromptVersion||Description PromptArn Tags||
AWS::Bedrock::Prompt||||
AWS::Bedrock::ResourcePolicy|permissions|ResourceArn||
AWS::Bedrock::RetrievalInstruction||CustomerEncryptionKeyArn Name||
AWS::Bedrock::Session||EncryptionKeyArn||
AWS::BedrockAgentCore::ApiKeyCredentialProvider||Name||
AWS::BedrockAgentCore::BrowserCustom||BrowserSigning Certificates Description EnterprisePolicies ExecutionRoleArn Name NetworkConfiguration RecordingConfig||
AWS::BedrockAgentCore::BrowserProfile||Description Name||
AWS::BedrockAgentCore::CapacityProvider||ComputeConfiguration Name PermissionsConfiguration||
AWS::BedrockAgentCore::CodeInterpreterCustom||Certificates Description ExecutionRoleArn Name NetworkConfiguration||
AWS::BedrockAgentCore::ConfigurationBundle||BundleName||
AWS::BedrockAgentCore::ConsentPortal||Name Sources||
AWS::BedrockAgentCore::Dataset||DatasetName KmsKeyArn Source||
AWS::BedrockAgentCore::Evaluator||EvaluatorName||
AWS::BedrockAgentCore::GatewayRateLimit||DimensionKeys GatewayIdentifier RateLimitId||
AWS::BedrockAgentCore::GatewayRule||GatewayIdentifier||
AWS::BedrockAgentCore::GatewayTarget||GatewayIdentifier||
AWS::BedrockAgentCore::Gateway||||
AWS::BedrockAgentCore::HarnessEndpoint||EndpointName HarnessId||
AWS::BedrockAgentCore::Harness||HarnessName||
AWS::BedrockAgentCore::Memory||EncryptionKeyArn Name||
AWS::BedrockAgentCore::OAuth2CredentialProvider||CredentialProviderVendor Name||
AWS::BedrockAgentCore::OnlineEvaluationConfig||OnlineEvaluationConfigName||
AWS::BedrockAgentCore::PaymentConnector||ConnectorName ConnectorType PaymentManagerId ProvisionMode||
AWS::BedrockAgentCore::PaymentCredentialProvider||CredentialProviderVendor Name||
AWS::BedrockAgentCore::PaymentManager||AuthorizerConfiguration AuthorizerType Name||
AWS::BedrockAgentCore::PolicyEngine||EncryptionKeyArn Name||
AWS::BedrockAgentCore::Policy||Name PolicyEngineId||
AWS::BedrockAgentCore::ResourcePolicy||ResourceArn||
AWS::BedrockAgentCore::RuntimeEndpoint||AgentRuntimeId Name||
AWS::BedrockAgentCore::Runtime||AgentRuntimeName CpuConfigurations||
AWS::BedrockAgentCore::WorkloadIdentity||Name||
AWS::BedrockMantle::Project||||
AWS::Billing::BillingView||Description Name||
AWS::BillingConductor::BillingGroup||PrimaryAccountId||
AWS::BillingConductor::CustomLineItem||AccountId BillingGroupArn ComputationRule PresentationDetails||
AWS::BillingConductor::PricingPlan||||
AWS::BillingConductor::PricingRule||BillingEntity Operation Scope Service UsageType||
AWS::Braket::SpendingLimit||DeviceArn||
AWS::Budgets::BudgetsAction||ActionType BudgetName||
AWS::Budgets::Budget||NotificationsWithSubscribers||
AWS::CDK::Metadata||||
AWS::CE::AnomalyMonitor||MonitorDimension MonitorSpecification MonitorType ResourceTags||
AWS::CE::AnomalySubscription||ResourceTags||
AWS::CE::CostCategory||Name||
AWS::CUR::ReportDefinition||AdditionalSchemaElements BillingViewArn ReportName ReportVersioning TimeUnit||
AWS::Cases::CaseRule||DomainId||
AWS::Cases::Case||CustomerId DomainId TemplateId||
AWS::Cases::Domain||Name||
AWS::Cases::Field||DomainId Type||
AWS::Cases::Layout||DomainId||
AWS::Cases::RelatedItem||CaseId Content DomainId Type||
AWS::Cases::Template||DomainId||
AWS::Cassandra::Keyspace||KeyspaceName ReplicationSpecification||
AWS::Cassandra::Table||ClientSideTimestampsEnabled ClusteringKeyColumns KeyspaceName PartitionKeyColumns TableName||
AWS::Cassandra::Type||Fields KeyspaceName TypeName||
AWS::CertificateManager::Account||||
AWS::CertificateManager::AcmeDomainValidation||AcmeEndpointArn DomainName||
AWS::CertificateManager::AcmeEndpoint||AuthorizationBehavior CertificateTags||
AWS::CertificateManager::AcmeExternalAccountBinding||AcmeEndpointArn Expiration RoleArn||
AWS::CertificateManager::Certificate||CertificateAuthorityArn CertificateExport CertificateUsage DomainName DomainValidationOptions KeyAlgorithm RootHierarchyType SubjectAlternativeNames ValidationMethod||
AWS::Chatbot::CustomAction||ActionName||
AWS::Chatbot::MicrosoftTeamsChannelConfiguration||ConfigurationName TeamId TeamsTenantId||
AWS::Chatbot::SlackChannelConfiguration||ConfigurationName SlackWorkspaceId||
AWS::Chime::AppInstanceBot||AppInstanceArn||
AWS::Chime::AppInstanceUser||AppInstanceArn AppInstanceUserId||
AWS::Chime::AppInstance||||
AWS::Chime::ChannelFlow||AppInstanceArn||
AWS::Chime::Channel||AppInstanceArn ChannelId ChimeBearer ElasticChannelConfiguration MemberArns ModeratorArns Privacy||
AWS::Chime::MediaInsightsPipelineConfiguration||MediaInsightsPipelineConfigurationName||
AWS::Chime::MediaPipelineKinesisVideoStreamPool||PoolName||
AWS::Chime::SipMediaApplication||AwsRegion||
AWS::Chime::VoiceConnector||AwsRegion NetworkType||
AWS::CleanRooms::AnalysisTemplate||AnalysisParameters ErrorMessageConfiguration Format MembershipIdentifier Name Schema Source SyntheticDataParameters||
AWS::CleanRooms::Collaboration||AllowedResultRegions AutoApprovedChangeTypes CreatorDisplayName CreatorMLMemberAbilities CreatorMemberAbilities CreatorPaymentConfiguration DataEncryptionMetadata JobLogStatus Members QueryLogStatus||
AWS::CleanRooms::ConfiguredTableAssociation||ConfiguredTableIdentifier MembershipIdentifier Name||
AWS::CleanRooms::ConfiguredTable||AllowedColumns AnalysisMethod TableReference||
AWS::CleanRooms::IdMappingTable||InputReferenceConfig MembershipIdentifier Name||
AWS::CleanRooms::IdNamespaceAssociation||InputReferenceConfig MembershipIdentifier||
AWS::CleanRooms::IntermediateTable||MembershipIdentifier Name PopulationAnalysisConfiguration||
AWS::CleanRooms::Membership||CollaborationIdentifier||
AWS::CleanRooms::PrivacyBudgetTemplate||AutoRefresh MembershipIdentifier PrivacyBudgetType||
AWS::CleanRoomsML::ConfiguredModelAlgorithmAssociation||ConfiguredModelAlgorithmArn Description MembershipIdentifier Name PrivacyConfiguration||
AWS::CleanRoomsML::ConfiguredModelAlgorithm||Description InferenceContainerConfig KmsKeyArn Name RoleArn TrainingContainerConfig||
AWS::CleanRoomsML::TrainingDataset||Description Name RoleArn TrainingData||
AWS::Cloud9::EnvironmentEC2||AutomaticStopTimeMinutes ConnectionType ImageId InstanceType OwnerArn Repositories SubnetId||
AWS::CloudExtensions::ProfileEntry||ExtensionId ProfileId||
AWS::CloudExtensions::Profile||||
AWS::CloudFormation::ChangeSet||Capabilities ChangeSetName ChangeSetType DeploymentMode Description ImportExistingResources IncludeNestedStacks NotificationARNs OnStackFailure RoleARN StackName Tags TemplateBody TemplateURL UsePreviousTemplate||
AWS::CloudFormation::CustomResource||ServiceToken||
AWS::CloudFormation::GeneratedTemplate||StackId||
AWS::CloudFormation::GuardHook||Alias ExecutionRole||
AWS::CloudFormation::HookDefaultVersion||||
AWS::CloudFormation::HookTypeConfig||ConfigurationAlias||
AWS::CloudFormation::HookVersion||ExecutionRoleArn LoggingConfig SchemaHandlerPackage TypeName||
AWS::CloudFormation::LambdaHook||Alias AutoUpdate LoggingConfig||
AWS::CloudFormation::Macro||Name||
AWS::CloudFormation::ModuleDefaultVersion||Arn ModuleName VersionId||
AWS::CloudFormation::ModuleVersion||ModuleName ModulePackage||
AWS::CloudFormation::PublicTypeVersion||Arn LogDeliveryBucket PublicVersionNumber Type TypeName||
AWS::CloudFormation::Publisher||AcceptTermsAndConditions ConnectionArn||
AWS::CloudFormation::ResourceDefaultVersion||||
AWS::CloudFormation::ResourceVersion||ExecutionRoleArn LoggingConfig SchemaHandlerPackage TypeName||
AWS::CloudFormation::StackSet||PermissionModel StackSetName||
AWS::CloudFormation::Stack|data|||
AWS::CloudFormation::TypeActivation||LoggingConfig||
AWS::CloudFormation::TypePolicy|permissions|TypeArn||
AWS::CloudFormation::WaitConditionHandle||||
AWS::CloudFormation::WaitCondition||||
AWS::CloudFront::AnycastIpList||IpCount Name Tags||
AWS::CloudFront::CachePolicy||||
AWS::CloudFront::CloudFrontOriginAccessIdentity||||
AWS::CloudFront::ConnectionFunction||Name||
AWS::CloudFront::ConnectionGroup||Name||
AWS::CloudFront::ContinuousDeploymentPolicy||||
AWS::CloudFront::DistributionTenant||Name||
AWS::CloudFront::Distribution||||
AWS::CloudFront::FieldLevelEncryptionConfig||CallerReference||
AWS::CloudFront::FieldLevelEncryptionProfile||||
AWS::CloudFront::Function||Name||
AWS::CloudFront::KeyGroup||||
AWS::CloudFront::KeyValueStore||Name||
AWS::CloudFront::MonitoringSubscription||DistributionId||
AWS::CloudFront::OriginAccessControl||||
AWS::CloudFront::OriginRequestPolicy||||
AWS::CloudFront::PublicKey||||
AWS::CloudFront::RealtimeLogConfig||Name||
AWS::CloudFront::ResponseHeadersPolicy||||
AWS::CloudFront::StreamingDistribution||||
AWS::CloudFront::TrustStore||Name||
AWS::CloudFront::VpcOrigin||||
AWS::CloudHSM::Cluster||HsmType Mode NetworkType SubnetIds||
AWS::CloudTrail::Channel||Source||
AWS::CloudTrail::Dashboard||||
AWS::CloudTrail::EventDataStore||||
AWS::CloudTrail::ResourcePolicy|permissions|ResourceArn||
AWS::CloudTrail::Trail||TrailName||
AWS::CloudWatch::AccessGrant||DomainId Name Permission Principal ScopedActions SpaceId Tags||
AWS::CloudWatch::AccessProfile||SpaceId||
AWS::CloudWatch::AlarmMuteRule||Name||
AWS::CloudWatch::Alarm||AlarmName||
AWS::CloudWatch::Alert||SpaceId||
AWS::CloudWatch::AnomalyDetector||Dimensions MetricCharacteristics MetricMathAnomalyDetector MetricName Namespace SingleMetricAnomalyDetector Stat||
AWS::CloudWatch::CompositeAlarm||AlarmName||
AWS::CloudWatch::Dashboard||DashboardName||
AWS::CloudWatch::DomainAccessGrantForOrganization||DomainId Name Permission Principal Tags||
AWS::CloudWatch::DomainForOrganization||DomainAccessRoleArn||
AWS::CloudWatch::Domain||||
AWS::CloudWatch::Experiment||ExperimentType Target||
AWS::CloudWatch::InsightRule||RuleName||
AWS::CloudWatch::Integration||IntegrationType Name||
AWS::CloudWatch::LogAlarm||AlarmName||
AWS::CloudWatch::MetricDataQueryDefinition||||
AWS::CloudWatch::MetricStream||Name||
AWS::CloudWatch::OTelEnrichment||||
AWS::CloudWatch::OmniDashboard||SpaceId||
AWS::CloudWatch::ResourceMetricsConfiguration||ResourceArn||
AWS::CloudWatch::Space||AgentCoreEvaluationRoleArn DataAccessRoleArn DomainId||
AWS::CloudWatch::View||Name||
AWS::CodeArtifact::Domain||DomainName EncryptionKey||PermissionsPolicyDocument
AWS::CodeArtifact::PackageGroup||DomainName Pattern||
AWS::CodeArtifact::Repository||DomainName DomainOwner RepositoryName||PermissionsPolicyDocument
AWS::CodeBuild::Fleet||Name||
AWS::CodeBuild::Project||Name||
AWS::CodeBuild::ReportGroup||Name Type||
AWS::CodeBuild::SourceCredential||ServerType||
AWS::CodeCommit::Repository|||Triggers|
AWS::CodeConnections::Connection||ConnectionName HostArn ProviderEndpoint ProviderType||
AWS::CodeConnections::Host||Name ProviderType||
AWS::CodeDeploy::Application||ApplicationName ComputePlatform||
AWS::CodeDeploy::DeploymentConfig||ComputePlatform DeploymentConfigName MinimumHealthyHosts TrafficRoutingConfig ZonalConfig||
AWS::CodeDeploy::DeploymentGroup||ApplicationName DeploymentGroupName||
AWS::CodeGuruProfiler::ProfilingGroup||ComputePlatform ProfilingGroupName||
AWS::CodeGuruReviewer::RepositoryAssociation||BucketName ConnectionArn Name Owner Tags Type||
AWS::CodePipeline::CustomActionType||Category ConfigurationProperties InputArtifactDetails OutputArtifactDetails Provider Settings Version||
AWS::CodePipeline::Pipeline||Name||
AWS::CodePipeline::Webhook||Name||
AWS::CodeStar::GitHubRepository||||
AWS::CodeStarConnections::Connection||ConnectionName HostArn ProviderType||
AWS::CodeStarConnections::RepositoryLink||OwnerId RepositoryName||
AWS::CodeStarConnections::SyncConfiguration||ResourceName SyncType||
AWS::CodeStarNotifications::NotificationRule||Resource||
AWS::Cognito::CIMDPolicy||UserPoolId||
AWS::Cognito::IdentityPoolPrincipalTag||IdentityPoolId IdentityProviderName||
AWS::Cognito::IdentityPoolRoleAttachment||IdentityPoolId||
AWS::Cognito::IdentityPool||||
AWS::Cognito::LogDeliveryConfiguration||UserPoolId||
AWS::Cognito::ManagedLoginBranding||ClientId UserPoolId||
AWS::Cognito::Terms||ClientId UserPoolId||
AWS::Cognito::UserPoolClientSessionConfigurationAttachment||ClientId UserPoolId||
AWS::Cognito::UserPoolClient||GenerateSecret UserPoolId||
AWS::Cognito::UserPoolDomain||Domain UserPoolId||
AWS::Cognito::UserPoolGroup||GroupName UserPoolId||
AWS::Cognito::UserPoolIdentityProvider||ProviderName ProviderType UserPoolId||
AWS::Cognito::UserPoolRegionalConfigurationAttachment||UserPoolId||
AWS::Cognito::UserPoolReplica||RegionName UserPoolId UserPoolTagsAtCreate||
AWS::Cognito::UserPoolResourceServer||Identifier UserPoolId||
AWS::Cognito::UserPoolRiskConfigurationAttachment||ClientId UserPoolId||
AWS::Cognito::UserPoolSessionConfigurationAttachment||UserPoolId||
AWS::Cognito::UserPoolUICustomizationAttachment||ClientId UserPoolId||
AWS::Cognito::UserPoolUserToGroupAttachment||GroupName UserPoolId Username||
AWS::Cognito::UserPoolUser||ClientMetadata DesiredDeliveryMediums ForceAliasCreation MessageAction UserAttributes UserPoolId Username ValidationData||
AWS::Cognito::UserPool|data|||
AWS::Comprehend::DocumentClassifierEndpoint||EndpointName||
AWS::Comprehend::DocumentClassifier||DataAccessRoleArn DocumentClassifierName InputDataConfig LanguageCode Mode ModelKmsKeyId OutputDataConfig VersionName VolumeKmsKeyId VpcConfig||
AWS::Comprehend::EntityRecognizerEndpoint||EndpointName FlywheelArn||
AWS::Comprehend::EntityRecognizer||DataAccessRoleArn InputDataConfig LanguageCode ModelKmsKeyId ModelPolicy RecognizerName VersionName VolumeKmsKeyId VpcConfig||
AWS::Comprehend::Flywheel||DataLakeS3Uri FlywheelName ModelType TaskConfig||
AWS::ComputeOptimizer::AutomationRule||||
AWS::Config::AggregationAuthorization||AuthorizedAccountId AuthorizedAwsRegion||
AWS::Config::ConfigRule||ConfigRuleName||
AWS::Config::ConfigurationAggregator||ConfigurationAggregatorName||
AWS::Config::ConfigurationRecorder||Name StartedOnCreate||
AWS::Config::ConformancePack||ConformancePackName Source||
AWS::Config::Connector||ConnectorConfiguration||
AWS::Config::DeliveryChannel||Name||
AWS::Config::OrganizationConfigRule||OrganizationConfigRuleName||
AWS::Config::OrganizationConformancePack||OrganizationConformancePackName||
AWS::Config::RemediationConfiguration||ConfigRuleName||
AWS::Config::StoredQuery||QueryName||
AWS::Connect::AgentStatus||||
AWS::Connect::ApprovedOrigin||InstanceId Origin||
AWS::Connect::ContactFlowModuleAlias||ContactFlowModuleId||
AWS::Connect::ContactFlowModuleVersion||ContactFlowModuleId Description||
AWS::Connect::ContactFlowModule||||
AWS::Connect::ContactFlowVersion||ContactFlowId Description||
AWS::Connect::ContactFlow||Type||
AWS::Connect::DataLakeAssociation||DataSetId InstanceId TargetAccountId||
AWS::Connect::DataTableAttribute||DataTableArn InstanceArn||
AWS::Connect::DataTableRecord||DataTableArn InstanceArn||
AWS::Connect::DataTable||InstanceArn Status||
AWS::Connect::EmailAddress||EmailAddress||
AWS::Connect::EvaluationForm||||
AWS::Connect::HoursOfOperation||||
AWS::Connect::InstanceStorageConfig||InstanceArn ResourceType||
AWS::Connect::Instance||DirectoryId IdentityManagementType InstanceAlias||
AWS::Connect::IntegrationAssociation||InstanceId IntegrationArn IntegrationType SourceApplicationName SourceApplicationUrl SourceType||
AWS::Connect::Metric||InstanceArn Status||
AWS::Connect::Notification||ExpiresAt InstanceArn Priority Recipients||
AWS::Connect::PhoneNumber||CountryCode Description Prefix SourcePhoneNumberArn Type||
AWS::Connect::PredefinedAttribute||InstanceArn Name||
AWS::Connect::Prompt||||
AWS::Connect::Queue||||
AWS::Connect::QuickConnect||||
AWS::Connect::RoutingProfile||||
AWS::Connect::Rule||InstanceArn TriggerEventSource||
AWS::Connect::SecurityKey||InstanceId Key||
AWS::Connect::SecurityProfile||InstanceArn SecurityProfileName||
AWS::Connect::TaskTemplate||||
AWS::Connect::TestCase||||
AWS::Connect::TrafficDistributionGroup||Description Name||
AWS::Connect::UseCase||InstanceId IntegrationAssociationId UseCaseType||
AWS::Connect::UserHierarchyGroup||ParentGroupArn||
AWS::Connect::UserHierarchyStructure||InstanceArn||
AWS::Connect::User||||
AWS::Connect::ViewVersion||VersionDescription ViewArn ViewContentSha256||
AWS::Connect::View||||
AWS::Connect::Vocabulary||Content InstanceId LanguageCode VocabularyName||
AWS::Connect::Workspace||InstanceArn||
AWS::ConnectCampaigns::Campaign||ConnectInstanceArn||
AWS::ConnectCampaignsV2::Campaign||ConnectInstanceId||
AWS::ConnectCampaignsV2::InstanceIntegration||ConnectInstanceId IntegrationArn IntegrationType||
AWS::ConnectCampaignsV2::InstanceOnboarding||ConnectInstanceId EncryptionConfig||
AWS::ControlTower::EnabledBaseline||BaselineIdentifier TargetIdentifier||
AWS::ControlTower::EnabledControl||ControlIdentifier TargetIdentifier||
AWS::ControlTower::LandingZone||||
AWS::CredentialBroker::CredentialProviderPool||||
AWS::CredentialBroker::CredentialProvider||CredentialProviderPoolIdentifier||
AWS::CustomerProfiles::CalculatedAttributeDefinition||AttributeDetails CalculatedAttributeName DomainName Filter Statistic UseHistoricalData||
AWS::CustomerProfiles::DomainObjectType||DomainName Fields ObjectTypeName||
AWS::CustomerProfiles::Domain||DomainName||
AWS::CustomerProfiles::EventStream||DomainName EventStreamName Uri||
AWS::CustomerProfiles::EventTrigger||DomainName EventTriggerName||
AWS::CustomerProfiles::Integration||DomainName Uri||
AWS::CustomerProfiles::IntentDefinition||DomainName IntentDomain||
AWS::CustomerProfiles::ObjectType||DomainName ObjectTypeName||
AWS::CustomerProfiles::RecommenderFilter||Description DomainName RecommenderFilterExpression RecommenderFilterName RecommenderSchemaName||
AWS::CustomerProfiles::RecommenderSchema||DomainName Fields RecommenderSchemaName||
AWS::CustomerProfiles::Recommender||DomainName RecommenderName RecommenderRecipeName||
AWS::CustomerProfiles::SegmentDefinition||DisplayName DomainName SegmentDefinitionName SegmentGroups SegmentSqlQuery||
AWS::DAX::Cluster||ClusterEndpointEncryptionType ClusterName IAMRoleARN NetworkType NodeType SSESpecification SubnetGroupName||
AWS::DAX::ParameterGroup||Description ParameterGroupName||
AWS::DAX::SubnetGroup||SubnetGroupName||
AWS::DLM::LifecyclePolicy||PolicyClass||
AWS::DMS::Certificate||CertificateIdentifier CertificatePem CertificateWallet||
AWS::DMS::DataMigration||||
AWS::DMS::DataProvider||||
AWS::DMS::Endpoint||KmsKeyId ResourceIdentifier||
AWS::DMS::EventSubscription||SourceIds SubscriptionName||
AWS::DMS::InstanceProfile||||
AWS::DMS::MigrationProject||||
AWS::DMS::ReplicationConfig||ResourceIdentifier||
AWS::DMS::ReplicationInstance||DnsNameServers KmsKeyId PubliclyAccessible ReplicationSubnetGroupIdentifier ResourceIdentifier||
AWS::DMS::ReplicationSubnetGroup||ReplicationSubnetGroupIdentifier||
AWS::DMS::ReplicationTask||MigrationType ReplicationInstanceArn ResourceIdentifier SourceEndpointArn TargetEndpointArn||
AWS::DRS::LaunchConfigurationTemplate||Tags||
AWS::DRS::RecoveryPlan||||
AWS::DRS::ReplicationConfigurationTemplate||||
AWS::DRS::SourceNetwork||OriginAccountID OriginRegion VpcID||
AWS::DSQL::Cluster||Source||
AWS::DSQL::Stream||ClusterIdentifier Format Ordering TargetDefinition||
AWS::DataBrew::Dataset||Name Tags||
AWS::DataBrew::Job||Name Tags Type||
AWS::DataBrew::Project||Name Tags||
AWS::DataBrew::Recipe||Name Tags||
AWS::DataBrew::Ruleset||Name TargetArn||
AWS::DataBrew::Schedule||Name Tags||
AWS::DataExchange::DataSet||AssetType||
AWS::DataExchange::EventAction||Event||
AWS::DataPipeline::Pipeline||Description Name||
AWS::DataSync::Agent||ActivationKey SecurityGroupArns SubnetArns VpcEndpointId||
AWS::DataSync::LocationAzureBlob||AzureBlobContainerUrl||
AWS::DataSync::LocationEFS||AccessPointArn Ec2Config EfsFilesystemArn FileSystemAccessRoleArn InTransitEncryption Subdirectory||
AWS::DataSync::LocationFSxLustre||FsxFilesystemArn SecurityGroupArns Subdirectory||
AWS::DataSync::LocationFSxONTAP||Protocol SecurityGroupArns StorageVirtualMachineArn Subdirectory||
AWS::DataSync::LocationFSxOpenZFS||FsxFilesystemArn Protocol SecurityGroupArns Subdirectory||
AWS::DataSync::LocationFSxWindows||Domain FsxFilesystemArn Password SecurityGroupArns Subdirectory User||
AWS::DataSync::LocationHDFS||||
AWS::DataSync::LocationNFS||ServerHostname||
AWS::DataSync::LocationObjectStorage||BucketName ServerHostname||
AWS::DataSync::LocationS3||S3BucketArn S3Config S3StorageClass Subdirectory||
AWS::DataSync::LocationSMB||ServerHostname||
AWS::DataSync::Task||DestinationLocationArn SourceLocationArn TaskMode||
AWS::DataZone::Connection||DomainIdentifier EnableTrustedIdentityPropagation EnvironmentIdentifier Name ProjectIdentifier Scope||
AWS::DataZone::DataSource||ConnectionIdentifier DomainIdentifier EnvironmentIdentifier ProjectIdentifier Type||
AWS::DataZone::DomainUnit||DomainIdentifier ParentDomainUnitIdentifier||
AWS::DataZone::Domain||DomainVersion KmsKeyIdentifier||
AWS::DataZone::EnvironmentActions||DomainIdentifier EnvironmentIdentifier||
AWS::DataZone::EnvironmentBlueprintConfiguration||DomainIdentifier EnvironmentBlueprintIdentifier||
AWS::DataZone::EnvironmentProfile||DomainIdentifier EnvironmentBlueprintIdentifier ProjectIdentifier||
AWS::DataZone::Environment||DeploymentOrder DomainIdentifier EnvironmentAccountIdentifier EnvironmentAccountRegion EnvironmentBlueprintIdentifier EnvironmentConfigurationId EnvironmentProfileIdentifier ProjectIdentifier UserParameters||
AWS::DataZone::FormType||DomainIdentifier Name||
AWS::DataZone::GroupProfile||DomainIdentifier GroupIdentifier RolePrincipalArn||
AWS::DataZone::Owner||DomainIdentifier EntityIdentifier EntityType Owner||
AWS::DataZone::PolicyGrant||Detail DomainIdentifier EntityIdentifier EntityType PolicyType Principal||
AWS::DataZone::ProjectMembership||DomainIdentifier Member ProjectIdentifier||
AWS::DataZone::ProjectProfile||DomainIdentifier UseDefaultConfigurations||
AWS::DataZone::Project||DomainIdentifier MembershipAssignments ProjectCategory ProjectExecutionRole ProjectProfileId||
AWS::DataZone::SubscriptionTarget||DomainIdentifier EnvironmentIdentifier Type||
AWS::DataZone::UserProfile||DomainIdentifier UserIdentifier UserType||
AWS::Deadline::Budget||FarmId UsageTrackingResource||
AWS::Deadline::Farm||KmsKeyArn||
AWS::Deadline::Fleet||FarmId||
AWS::Deadline::LicenseEndpoint||SecurityGroupIds SubnetIds VpcId||
AWS::Deadline::Limit||AmountRequirementName FarmId||
AWS::Deadline::MeteredProduct||LicenseEndpointId ProductId||
AWS::Deadline::Monitor||IdentityCenterInstanceArn IdentityCenterRegion||
AWS::Deadline::QueueEnvironment||FarmId QueueId||
AWS::Deadline::QueueFleetAssociation||FarmId FleetId QueueId||
AWS::Deadline::QueueLimitAssociation||FarmId LimitId QueueId||
AWS::Deadline::Queue||FarmId||
AWS::Deadline::StorageProfile||FarmId||
AWS::Deadline::Worker||FarmId FleetId HostProperties||
AWS::Detective::Graph||||
AWS::Detective::MemberInvitation||GraphArn MemberId||
AWS::Detective::OrganizationAdmin||AccountId||
AWS::DevOpsAgent::AgentSpace||KmsKeyArn||
AWS::DevOpsAgent::Asset||AgentSpaceId AssetType||
AWS::DevOpsAgent::Association||AgentSpaceId||
AWS::DevOpsAgent::PrivateConnection||ConnectionConfiguration Name||
AWS::DevOpsAgent::Service||ExchangeUrlPrivateConnectionName KmsKeyArn PrivateConnectionName ServiceType TargetUrlPrivateConnectionName||
AWS::DevOpsAgent::Trigger||Action AgentSpaceId Condition Type||
AWS::DevOpsGuru::LogAnomalyDetectionIntegration||||
AWS::DevOpsGuru::NotificationChannel||Config||
AWS::DevOpsGuru::ResourceCollection||||
AWS::DeviceFarm::DevicePool||ProjectArn||
AWS::DeviceFarm::InstanceProfile||||
AWS::DeviceFarm::NetworkProfile||ProjectArn||
AWS::DeviceFarm::Project||||
AWS::DeviceFarm::TestGridProject||||
AWS::DeviceFarm::Upload||ContentType Name ProjectArn Type||
AWS::DeviceFarm::VPCEConfiguration||||
AWS::DirectConnect::Connection||Bandwidth Location ProviderName RequestMACSec||
AWS::DirectConnect::DirectConnectGatewayAssociation||AcceptDirectConnectGatewayAssociationProposalRoleArn AssociatedGatewayId DirectConnectGatewayId||
AWS::DirectConnect::DirectConnectGateway||AmazonSideAsn||
AWS::DirectConnect::Lag||ConnectionsBandwidth Location ProviderName RequestMACSec||
AWS::DirectConnect::PrivateVirtualInterface||AllocatePrivateVirtualInterfaceRoleArn DirectConnectGatewayId VirtualGatewayId Vlan||
AWS::DirectConnect::PublicVirtualInterface||AllocatePublicVirtualInterfaceRoleArn RouteFilterPrefixes Vlan||
AWS::DirectConnect::ResiliencyGroup||IntendedResiliencyModel||
AWS::DirectConnect::TransitVirtualInterface||AllocateTransitVirtualInterfaceRoleArn DirectConnectGatewayId Vlan||
AWS::DirectoryService::MicrosoftAD||CreateAlias Edition Name Password ShortName VpcSettings||
AWS::DirectoryService::SimpleAD||CreateAlias Description Name Password ShortName Size VpcSettings||
AWS::DocDB::DBClusterParameterGroup||Description Family Name||
AWS::DocDB::DBCluster|data|AvailabilityZones DBClusterIdentifier DBSubnetGroupName EngineVersion KmsKeyId MasterUsername SnapshotIdentifier SourceDBClusterIdentifier StorageEncrypted||
AWS::DocDB::DBInstance|data|AvailabilityZone DBClusterIdentifier DBInstanceIdentifier||
AWS::DocDB::DBSubnetGroup||DBSubnetGroupName||
AWS::DocDB::EventSubscription||SnsTopicArn SubscriptionName||
AWS::DocDB::GlobalCluster||Engine EngineVersion GlobalClusterIdentifier SourceDBClusterIdentifier StorageEncrypted||
AWS::DocDBElastic::ClusterSnapshot||ClusterArn SnapshotName||
AWS::DocDBElastic::Cluster||AdminUserName AuthType ClusterName KmsKeyId||
AWS::DynamoDB::GlobalTable|data|KeySchema LocalSecondaryIndexes TableName||
AWS::DynamoDB::Table|data|ImportSourceSpecification KeySchema TableName||
AWS::EC2::ApplicationStatusCheck||Interval IpScope||
AWS::EC2::CapacityManagerDataExport||OutputFormat S3BucketName S3BucketPrefix Schedule||
AWS::EC2::CapacityReservationFleet||AllocationStrategy EndDate InstanceMatchCriteria InstanceTypeSpecifications TagSpecifications Tenancy||
AWS::EC2::CapacityReservation||AvailabilityZone AvailabilityZoneId EbsOptimized EphemeralStorage InstanceMatchCriteria InstancePlatform InstanceType OutPostArn PlacementGroupArn TagSpecifications Tenancy||
AWS::EC2::CarrierGateway||VpcId||
AWS::EC2::ClientVpnAuthorizationRule||AccessGroupId AuthorizeAllGroups ClientVpnEndpointId Description TargetNetworkCidr||
AWS::EC2::ClientVpnEndpoint||AuthenticationOptions ClientCidrBlock EndpointIpAddressType TagSpecifications TrafficIpAddressType TransitGatewayConfiguration TransportProtocol||
AWS::EC2::ClientVpnRoute||ClientVpnEndpointId Description DestinationCidrBlock TargetVpcSubnetId||
AWS::EC2::ClientVpnTargetNetworkAssociation||AvailabilityZone AvailabilityZoneId ClientVpnEndpointId SubnetId||
AWS::EC2::CustomerGateway||BgpAsn BgpAsnExtended CertificateArn DeviceName IpAddress Type||
AWS::EC2::DHCPOptions||DomainName DomainNameServers Ipv6AddressPreferredLeaseTime NetbiosNameServers NetbiosNodeType NtpServers||
AWS::EC2::EC2Fleet||LaunchTemplateConfigs OnDemandOptions ReplaceUnhealthyInstances ReservedCapacityOptions SpotOptions TagSpecifications TerminateInstancesWithExpiration Type ValidFrom ValidUntil||
AWS::EC2::EIPAssociation||AllocationId EIP InstanceId NetworkInterfaceId PrivateIpAddress||
AWS::EC2::EIP||Address Domain IpamPoolId NetworkBorderGroup TransferAddress||
AWS::EC2::EgressOnlyInternetGateway||VpcId||
AWS::EC2::EnclaveCertificateIamRoleAssociation||CertificateArn RoleArn||
AWS::EC2::FcaPolicyAssociation||FcaPolicyId NetworkResourceId NetworkResourceScopeType||
AWS::EC2::FcaPolicy||NetworkResourceType||
AWS::EC2::FlowLog||DeliverCrossAccountRole DeliverLogsPermissionArn DestinationOptions LogDestination LogDestinationType LogFormat LogGroupName MaxAggregationInterval ResourceId ResourceType TagFieldSpecifications TrafficType||
AWS::EC2::FpgaImage||InputStorageLocation LogsStorageLocation||
AWS::EC2::GatewayRouteTableAssociation||GatewayId||
AWS::EC2::Host||AssetId AvailabilityZone InstanceFamily InstanceType OutpostArn||
AWS::EC2::IPAMAllocation||Cidr Description IpamPoolId NetmaskLength||
AWS::EC2::IPAMPoolCidr||Cidr IpamPoolId NetmaskLength||
AWS::EC2::IPAMPool||AddressFamily AwsService IpamScopeId Locale PublicIpSource PubliclyAdvertisable SourceIpamPoolId SourceResource||
AWS::EC2::IPAMPrefixListResolverTarget||IpamPrefixListResolverId PrefixListId PrefixListRegion||
AWS::EC2::IPAMPrefixListResolver||AddressFamily IpamId||
AWS::EC2::IPAMResourceDiscoveryAssociation||IpamId IpamResourceDiscoveryId||
AWS::EC2::IPAMResourceDiscovery||||
AWS::EC2::IPAMScope||IpamId||
AWS::EC2::IPAM||||
AWS::EC2::IPv4Pool||||
AWS::EC2::InstanceConnectEndpoint||ClientToken PreserveClientIp SecurityGroupIds SubnetId||
AWS::EC2::InstanceEventWindow||||
AWS::EC2::Instance||AvailabilityZone AvailabilityZoneId CpuOptions ElasticGpuSpecifications ElasticInferenceAccelerators EnclaveOptions HibernationOptions HostResourceGroupArn ImageId Ipv6AddressCount Ipv6Addresses KeyName LaunchTemplate LicenseSpecifications NetworkInterfaces PlacementGroupName PrivateIpAddress SecurityGroups SubnetId|AdditionalInfo Affinity BlockDeviceMappings EbsOptimized HostId InstanceType KernelId PrivateDnsNameOptions RamdiskId SecurityGroupIds Tenancy UserData|
AWS::EC2::InternetGateway||||
AWS::EC2::IpPoolRouteTableAssociation||PublicIpv4Pool RouteTableId||
AWS::EC2::IpamExternalResourceVerificationToken||IpamId||
AWS::EC2::IpamInternetRegistryAssociation||Description IpamId OrganizationHandle Rir||
AWS::EC2::KeyPair||KeyFormat KeyName KeyType PublicKeyMaterial Tags||
AWS::EC2::LaunchTemplate||LaunchTemplateName||
AWS::EC2::LocalGatewayRouteTableVPCAssociation||LocalGatewayRouteTableId VpcId||
AWS::EC2::LocalGatewayRouteTableVirtualInterfaceGroupAssociation||LocalGatewayRouteTableId LocalGatewayVirtualInterfaceGroupId||
AWS::EC2::LocalGatewayRouteTable||LocalGatewayId Mode||
AWS::EC2::LocalGatewayRoute||DestinationCidrBlock LocalGatewayRouteTableId||
AWS::EC2::LocalGatewayVirtualInterfaceGroup||LocalBgpAsn LocalBgpAsnExtended LocalGatewayId||
AWS::EC2::LocalGatewayVirtualInterface||LocalAddress LocalGatewayVirtualInterfaceGroupId OutpostLagId PeerAddress PeerBgpAsn PeerBgpAsnExtended Vlan||
AWS::EC2::NatGateway||AllocationId AvailabilityMode ConnectivityType PrivateIpAddress SubnetId VpcId||
AWS::EC2::NetworkAclEntry||Egress NetworkAclId RuleNumber||
AWS::EC2::NetworkAcl||VpcId||
AWS::EC2::NetworkInsightsAccessScopeAnalysis||NetworkInsightsAccessScopeId||
AWS::EC2::NetworkInsightsAccessScope||ExcludePaths MatchPaths||
AWS::EC2::NetworkInsightsAnalysis||FilterInArns FilterOutArns NetworkInsightsPathId||
AWS::EC2::NetworkInsightsPath||Destination DestinationIp DestinationPort FilterAtDestination FilterAtSource Protocol Source SourceIp||
AWS::EC2::NetworkInterfaceAttachment||DeviceIndex InstanceId NetworkInterfaceId||
AWS::EC2::NetworkInterfacePermission||AwsAccountId NetworkInterfaceId Permission||
AWS::EC2::NetworkInterface||InterfaceType PrivateIpAddress SubnetId|PrivateIpAddresses|
AWS::EC2::NetworkPerformanceMetricSubscription||Destination Metric Source Statistic||
AWS::EC2::PlacementGroup||ParentGroupId PartitionCount SpreadLevel Strategy Tags||
AWS::EC2::PrefixList||||
AWS::EC2::RouteServerAssociation||RouteServerId VpcId||
AWS::EC2::RouteServerEndpoint||RouteServerId SubnetId||
AWS::EC2::RouteServerPeer||BgpOptions PeerAddress RouteServerEndpointId||
AWS::EC2::RouteServerPropagation||RouteServerId RouteTableId||
AWS::EC2::RouteServer||AmazonSideAsn||
AWS::EC2::RouteTable||VpcId||
AWS::EC2::Route||DestinationCidrBlock DestinationIpv6CidrBlock DestinationPrefixListId RouteTableId||
AWS::EC2::SecondaryNetwork||Ipv4CidrBlock NetworkType||
AWS::EC2::SecurityGroupEgress|permissions|CidrIp CidrIpv6 DestinationPrefixListId DestinationSecurityGroupId FromPort GroupId IpProtocol ToPort||
AWS::EC2::SecurityGroupIngress|permissions|CidrIp CidrIpv6 FromPort GroupId GroupName IpProtocol SourcePrefixListId SourceSecurityGroupId SourceSecurityGroupName SourceSecurityGroupOwnerId ToPort||
AWS::EC2::SecurityGroupVpcAssociation||GroupId VpcId||
AWS::EC2::SecurityGroup||GroupDescription GroupName VpcId||SecurityGroupEgress SecurityGroupIngress
AWS::EC2::SnapshotBlockPublicAccess||||
AWS::EC2::Snapshot||Description VolumeId||
AWS::EC2::SpotFleet||||
AWS::EC2::SqlHaStandbyDetectedInstance||InstanceId||
AWS::EC2::SubnetCidrBlock||Ipv6CidrBlock Ipv6IpamPoolId Ipv6NetmaskLength SubnetId||
AWS::EC2::SubnetCidrReservation||Cidr Description ReservationType SubnetId||
AWS::EC2::SubnetNetworkAclAssociation||NetworkAclId SubnetId||
AWS::EC2::SubnetRouteTableAssociation||RouteTableId SubnetId||
AWS::EC2::Subnet||AvailabilityZone AvailabilityZoneId CidrBlock Ipv4IpamPoolId Ipv4NetmaskLength Ipv6IpamPoolId Ipv6Native Ipv6NetmaskLength OutpostArn VpcId|Ipv6CidrBlock|
AWS::EC2::TrafficMirrorFilterRule||TrafficMirrorFilterId||
AWS::EC2::TrafficMirrorFilter||Description||
AWS::EC2::TrafficMirrorSession||NetworkInterfaceId||
AWS::EC2::TrafficMirrorTarget||Description GatewayLoadBalancerEndpointId NetworkInterfaceId NetworkLoadBalancerArn||
AWS::EC2::TransitGatewayAttachmentNatConfiguration||TransitGatewayAttachmentId||
AWS::EC2::TransitGatewayAttachment||TransitGatewayId VpcId||
AWS::EC2::TransitGatewayConnectPeer||ConnectPeerConfiguration TransitGatewayAttachmentId||
AWS::EC2::TransitGatewayConnect||Options TransportTransitGatewayAttachmentId||
AWS::EC2::TransitGatewayMeteringPolicyEntry||DestinationCidrBlock DestinationPortRange DestinationTransitGatewayAttachmentId DestinationTransitGatewayAttachmentType MeteredAccount PolicyRuleNumber Protocol SourceCidrBlock SourcePortRange SourceTransitGatewayAttachmentId SourceTransitGatewayAttachmentType TransitGatewayMeteringPolicyId||
AWS::EC2::TransitGatewayMeteringPolicy||TransitGatewayId||
AWS::EC2::TransitGatewayMulticastDomainAssociation||SubnetId TransitGatewayAttachmentId TransitGatewayMulticastDomainId||
AWS::EC2::TransitGatewayMulticastDomain||TransitGatewayId||
AWS::EC2::TransitGatewayMulticastGroupMember||GroupIpAddress NetworkInterfaceId TransitGatewayMulticastDomainId||
AWS::EC2::TransitGatewayMulticastGroupSource||GroupIpAddress NetworkInterfaceId TransitGatewayMulticastDomainId||
AWS::EC2::TransitGatewayNetworkFunctionAttachment||ServiceName TransitGatewayId||
AWS::EC2::TransitGatewayPeeringAttachment||PeerAccountId PeerRegion PeerTransitGatewayId TransitGatewayId||
AWS::EC2::TransitGatewayPolicyTableAssociation||TransitGatewayAttachmentId TransitGatewayPolicyTableId||
AWS::EC2::TransitGatewayPolicyTableEntry||PolicyRuleNumber TransitGatewayPolicyTableId||
AWS::EC2::TransitGatewayPolicyTable||TransitGatewayId||
AWS::EC2::TransitGatewayRouteTableAssociation||TransitGatewayAttachmentId TransitGatewayRouteTableId||
AWS::EC2::TransitGatewayRouteTablePropagation||TransitGatewayAttachmentId TransitGatewayRouteTableId||
AWS::EC2::TransitGatewayRouteTable||Tags TransitGatewayId||
AWS::EC2::TransitGatewayRoute||Blackhole DestinationCidrBlock TransitGatewayAttachmentId TransitGatewayRouteTableId||
AWS::EC2::TransitGatewayVpcAttachment||SubnetIds TransitGatewayId VpcId||
AWS::EC2::TransitGateway||AmazonSideAsn MulticastSupport||
AWS::EC2::VPCBlockPublicAccessExclusion||SubnetId VpcId||
AWS::EC2::VPCBlockPublicAccessOptions||||
AWS::EC2::VPCCidrBlock||AmazonProvidedIpv6CidrBlock CidrBlock Ipv4IpamPoolId Ipv4NetmaskLength Ipv6CidrBlock Ipv6CidrBlockNetworkBorderGroup Ipv6IpamPoolId Ipv6NetmaskLength Ipv6Pool VpcId||
AWS::EC2::VPCDHCPOptionsAssociation||DhcpOptionsId VpcId||
AWS::EC2::VPCEncryptionControl||VpcId||
AWS::EC2::VPCEndpointConnectionNotification||ServiceId VPCEndpointId||
AWS::EC2::VPCEndpointServicePermissions||ServiceId||
AWS::EC2::VPCEndpointService||||
AWS::EC2::VPCEndpoint||ResourceConfigurationArn ServiceName ServiceNetworkArn ServiceRegion VpcEndpointType VpcId||PolicyDocument
AWS::EC2::VPCGatewayAttachment||VpcId||
AWS::EC2::VPCPeeringConnection||PeerOwnerId PeerRegion PeerRoleArn PeerVpcId VpcId||
AWS::EC2::VPC||CidrBlock Ipv4IpamPoolId Ipv4NetmaskLength VpcEncryptionControl|InstanceTenancy|
AWS::EC2::VPNConcentrator||TransitGatewayId Type||
AWS::EC2::VPNConnectionRoute||DestinationCidrBlock VpnConnectionId||
AWS::EC2::VPNConnection||CustomerGatewayId EnableAcceleration LocalIpv4NetworkCidr LocalIpv6NetworkCidr OutsideIpAddressType PreSharedKeyStorage RemoteIpv4NetworkCidr RemoteIpv6NetworkCidr StaticRoutesOnly TransitGatewayId TransportTransitGatewayAttachmentId TunnelInsideIpVersion Type VpnConcentratorId VpnGatewayId VpnTunnelOptionsSpecifications||
AWS::EC2::VPNGatewayRoutePropagation||||
AWS::EC2::VPNGateway||AmazonSideAsn Type||
AWS::EC2::VerifiedAccessEndpoint||ApplicationDomain AttachmentType DomainCertificateArn EndpointDomainPrefix EndpointType SecurityGroupIds||
AWS::EC2::VerifiedAccessGroup||||
AWS::EC2::VerifiedAccessInstance||||
AWS::EC2::VerifiedAccessTrustProvider||DeviceOptions DeviceTrustProviderType PolicyReferenceName TrustProviderType UserTrustProviderType||
AWS::EC2::VolumeAttachment||Device EbsCardIndex InstanceId VolumeId||
AWS::EC2::Volume|data|||
AWS::ECR::PublicPremiumRepository||RepositoryName||RepositoryPolicyText
AWS::ECR::PublicRepository||RepositoryName||RepositoryPolicyText
AWS::ECR::PullThroughCacheRule||CredentialArn CustomRoleArn EcrRepositoryPrefix UpstreamRegistry UpstreamRegistryUrl UpstreamRepositoryPrefix UpstreamRoleArn||
AWS::ECR::PullTimeUpdateExclusion||PrincipalArn||
AWS::ECR::RegistryPolicy|permissions|||
AWS::ECR::RegistryScanningConfiguration||||
AWS::ECR::ReplicationConfiguration||||
AWS::ECR::RepositoryCreationTemplate||Prefix||
AWS::ECR::Repository||EncryptionConfiguration RepositoryName||RepositoryPolicyText
AWS::ECR::SigningConfiguration||||
AWS::ECS::CapacityProvider||ClusterName Name||
AWS::ECS::ClusterCapacityProviderAssociations||Cluster||
AWS::ECS::Cluster||ClusterName||
AWS::ECS::DaemonTaskDefinition||ContainerDefinitions Cpu ExecutionRoleArn Family IpcMode Memory PidMode TaskRoleArn Volumes||
AWS::ECS::Daemon||ClusterArn DaemonName||
AWS::ECS::ExpressGatewayService||Cluster InfrastructureRoleArn ServiceName Tags||
AWS::ECS::GatewayClusterAssociations||Cluster Gateway||
AWS::ECS::Gateway||GatewayName||
AWS::ECS::PrimaryTaskSet||Cluster Service||
AWS::ECS::Service||Cluster DeploymentController LaunchType Role SchedulingStrategy ServiceName||
AWS::ECS::TaskDefinition||ContainerDefinitions Cpu EnableFaultInjection EphemeralStorage ExecutionRoleArn Family InferenceAccelerators IpcMode Memory NetworkMode PidMode PlacementConstraints ProxyConfiguration RequiresCompatibilities RuntimePlatform TaskRoleArn Volumes||
AWS::ECS::TaskSet||CapacityProviderStrategy Cluster ExternalId LaunchType LoadBalancers NetworkConfiguration PlatformVersion Service ServiceRegistries TaskDefinition||
AWS::EFS::AccessPoint||ClientToken CreationInfo.OwnerGid CreationInfo.OwnerUid CreationInfo.Permissions FileSystemId PosixUser RootDirectory||
AWS::EFS::FileSystem|data|AvailabilityZoneName Encrypted KmsKeyId PerformanceMode||FileSystemPolicy
AWS::EFS::MountTarget||FileSystemId IpAddress IpAddressType Ipv6Address SubnetId||
AWS::EKS::AccessEntry||ClusterName PrincipalArn Type||
AWS::EKS::Addon||AddonName ClusterName NamespaceConfig||
AWS::EKS::Capability||CapabilityName ClusterName Type||
AWS::EKS::CertificateAuthority||ClusterName||
AWS::EKS::Cluster||BootstrapSelfManagedAddons EncryptionConfig KubernetesNetworkConfig Name OutpostConfig RoleArn||
AWS::EKS::FargateProfile||ClusterName FargateProfileName PodExecutionRoleArn Selectors Subnets||
AWS::EKS::IdentityProviderConfig||ClusterName IdentityProviderConfigName Oidc Type||
AWS::EKS::Nodegroup||AmiType CapacityType ClusterName DiskSize InstanceTypes NodeRole NodegroupName RemoteAccess Subnets||
AWS::EKS::PodIdentityAssociation||ClusterName Namespace ServiceAccount||
AWS::EMR::Cluster|data|AdditionalInfo Applications AutoScalingRole BootstrapActions Configurations CustomAmiId EbsRootVolumeIops EbsRootVolumeSize EbsRootVolumeThroughput JobFlowRole KerberosAttributes LogEncryptionKmsKeyId LogUri MonitoringConfiguration Name OSReleaseLabel PlacementGroupConfigs ReleaseLabel ScaleDownBehavior SecurityConfiguration ServiceRole SessionEnabled Steps|Instances|
AWS::EMR::InstanceFleetConfig||ClusterId InstanceFleetType InstanceTypeConfigs LaunchSpecifications Name||
AWS::EMR::InstanceGroupConfig||BidPrice Configurations CustomAmiId EbsConfiguration InstanceRole InstanceType JobFlowId Market Name||
AWS::EMR::SecurityConfiguration||Name SecurityConfiguration||
AWS::EMR::Step||ActionOnFailure EncryptionKeyArn HadoopJarStep JobFlowId LogUri Name||
AWS::EMR::StudioSessionMapping||IdentityName IdentityType StudioId||
AWS::EMR::Studio||AuthMode EncryptionKeyArn EngineSecurityGroupId IdcInstanceArn IdcUserAssignment ServiceRole TrustedIdentityPropagationEnabled UserRole VpcId WorkspaceSecurityGroupId||
AWS::EMR::WALWorkspace||WALWorkspaceName||
AWS::EMRContainers::Endpoint||ConfigurationOverrides ExecutionRoleArn Name ReleaseLabel SessionIdleTimeoutInMinutes Type VirtualClusterId||
AWS::EMRContainers::JobTemplate||JobTemplateData Name Tags||
AWS::EMRContainers::SecurityConfiguration||ContainerProvider Name SecurityConfigurationData||
AWS::EMRContainers::VirtualCluster||ContainerProvider Name SecurityConfigurationId SessionEnabled||
AWS::EMRServerless::Application||Name Type|Architecture AutoStartConfiguration AutoStopConfiguration ImageConfiguration InitialCapacity MaximumCapacity NetworkConfiguration ReleaseLabel WorkerTypeSpecifications|
AWS::EVS::Environment||ConnectivityInfo EnvironmentName KmsKeyId LicenseInfo ServiceAccessSecurityGroups ServiceAccessSubnetId SiteId TermsAccepted VcfHostnames VcfVersion VpcId||
AWS::ElastiCache::CacheCluster|data|CacheSubnetGroupName ClusterName Engine NetworkType Port SnapshotArns SnapshotName|AZMode NumCacheNodes PreferredAvailabilityZone PreferredAvailabilityZones|
AWS::ElastiCache::GlobalReplicationGroup||||
AWS::ElastiCache::ParameterGroup||CacheParameterGroupFamily||
AWS::ElastiCache::ReplicationGroup|data|AtRestEncryptionEnabled CacheSubnetGroupName DataTieringEnabled Engine GlobalReplicationGroupId KmsKeyId NetworkType Port PreferredCacheClusterAZs ReplicasPerNodeGroup ReplicationGroupId SnapshotArns SnapshotName|AuthToken NodeGroupConfiguration NumNodeGroups|
AWS::ElastiCache::SecurityGroupIngress||||
AWS::ElastiCache::SecurityGroup||||
AWS::ElastiCache::ServerlessCacheSnapshot||KmsKeyId ServerlessCacheName ServerlessCacheSnapshotName||
AWS::ElastiCache::ServerlessCache||ConnectionType KmsKeyId NetworkType ServerlessCacheName SnapshotArnsToRestore SubnetIds||
AWS::ElastiCache::Snapshot||CacheClusterId KmsKeyId ReplicationGroupId SnapshotName||
AWS::ElastiCache::SubnetGroup||CacheSubnetGroupName||
AWS::ElastiCache::UserGroup||Engine UserGroupId||
AWS::ElastiCache::User||Engine UserId UserName||
AWS::ElasticBeanstalk::ApplicationVersion||ApplicationName BuildConfiguration ImageConfiguration Process SourceBundle||
AWS::ElasticBeanstalk::Application||ApplicationName||
AWS::ElasticBeanstalk::ConfigurationTemplate||ApplicationName EnvironmentId PlatformArn SolutionStackName SourceConfiguration||
AWS::ElasticBeanstalk::Environment||ApplicationName CNAMEPrefix EnvironmentName SolutionStackName||
AWS::ElasticLoadBalancing::LoadBalancer||LoadBalancerName Scheme|AvailabilityZones HealthCheck Subnets|
AWS::ElasticLoadBalancingProxy::CertificateAssociation||CertificateArn ProxyArn||
AWS::ElasticLoadBalancingProxy::Proxy||IpAddressingConfiguration Name ProxyVersion RoleArn Type||
AWS::ElasticLoadBalancingV2::ListenerCertificate||ListenerArn||
AWS::ElasticLoadBalancingV2::ListenerRule||ListenerArn||
AWS::ElasticLoadBalancingV2::Listener||LoadBalancerArn||
AWS::ElasticLoadBalancingV2::LoadBalancer||Name Scheme Type||
AWS::ElasticLoadBalancingV2::TargetGroup||IpAddressType Name Port Protocol ProtocolVersion TargetType VpcId||
AWS::ElasticLoadBalancingV2::TrustStoreRevocation||RevocationContents TrustStoreArn||
AWS::ElasticLoadBalancingV2::TrustStore||Name||
AWS::Elasticsearch::Domain|data|DomainName|AdvancedSecurityOptions ElasticsearchVersion EncryptionAtRestOptions NodeToNodeEncryptionOptions|
AWS::ElementalInference::Dictionary||||
AWS::ElementalInference::Feed||||
AWS::EntityResolution::IdMappingWorkflow||WorkflowName||
AWS::EntityResolution::IdNamespace||IdNamespaceName||
AWS::EntityResolution::MatchingWorkflow||WorkflowName||
AWS::EntityResolution::PolicyStatement||Arn StatementId||
AWS::EntityResolution::SchemaMapping||Description MappedInputFields SchemaName||
AWS::EventSchemas::Discoverer||SourceArn||
AWS::EventSchemas::RegistryPolicy|permissions|||
AWS::EventSchemas::Registry||RegistryName||
AWS::EventSchemas::Schema||RegistryName SchemaName||
AWS::Events::ApiDestination||Name||
AWS::Events::Archive||ArchiveName SourceArn||
AWS::Events::Connection||Name||
AWS::Events::Endpoint||Name||
AWS::Events::EventBusPolicy||EventBusName StatementId||
AWS::Events::EventBus||EventSourceName Name||Policy
AWS::Events::Rule||EventBusName Name||
AWS::EventsV2::EventBus||Name||
AWS::EventsV2::EventSource||EventBusArn Name||
AWS::EventsV2::ResourcePolicy|permissions|EventBusArn||
AWS::EventsV2::Subscriber||EventBusArn Name PointInTimeConfiguration StartingPosition Type||
AWS::Evidently::Experiment||Name Project||
AWS::Evidently::Feature||Name Project||
AWS::Evidently::Launch||Name Project||
AWS::Evidently::Project||Name||
AWS::Evidently::Segment||||
AWS::FIS::ExperimentTemplate||Tags||
AWS::FIS::TargetAccountConfiguration||AccountId ExperimentTemplateId||
AWS::FMS::ApplicationsList||||
AWS::FMS::NotificationChannel||SnsTopicArn||
AWS::FMS::Policy||||
AWS::FMS::ProtocolsList||||
AWS::FMS::ResourceSet||||
AWS::FSx::Backup||FileSystemId||
AWS::FSx::ClusterPeer||AllowedSvmIds AllowedSvmMode FileSystemId PassphraseSecretArn||
AWS::FSx::DataRepositoryAssociation||BatchImportMetaDataOnCreate DataRepositoryPath FileSystemId FileSystemPath||
AWS::FSx::FileCache||CopyTagsToDataRepositoryAssociations DataRepositoryAssociations FileCacheType FileCacheTypeVersion KmsKeyId SecurityGroupIds StorageCapacity SubnetIds||
AWS::FSx::FileSystem|data|BackupId FileSystemType FileSystemTypeVersion KmsKeyId SecurityGroupIds SubnetIds||
AWS::FSx::S3AccessPointAttachment||Name OntapConfiguration OpenZFSConfiguration S3AccessPoint Type||
AWS::FSx::SnapmirrorPolicy||FileSystemId Name SnapshotCopyMode StorageVirtualMachineId||
AWS::FSx::SnapmirrorRelationship||Destination Source||
AWS::FSx::SnapshotPolicy||FileSystemId Name Schedules StorageVirtualMachineId||
AWS::FSx::Snapshot||VolumeId||
AWS::FSx::StorageVirtualMachinePeer||PeerClusterName PeerSvmName StorageVirtualMachineId||
AWS::FSx::StorageVirtualMachine||FileSystemId Name RootVolumeSecurityStyle||
AWS::FSx::Volume||BackupId VolumeType||
AWS::FinSpace::Environment||DataBundles FederationParameters KmsKeyId SuperuserParameters Tags||
AWS::Forecast::DatasetGroup||DatasetGroupName||
AWS::Forecast::Dataset||DatasetName||
AWS::FraudDetector::Detector||DetectorId||
AWS::FraudDetector::EntityType||Name||
AWS::FraudDetector::EventType||Name||
AWS::FraudDetector::Label||Name||
AWS::FraudDetector::List||Name||
AWS::FraudDetector::Outcome||Name||
AWS::FraudDetector::Variable||Name||
AWS::GameLift::Alias||||
AWS::GameLift::Build||OperatingSystem ServerSdkVersion StorageLocation||
AWS::GameLift::ContainerFleet||BillingType InstanceType PlayerGatewayMode||
AWS::GameLift::ContainerGroupDefinition||ContainerGroupType Name||
AWS::GameLift::Fleet||BuildId CertificateConfiguration ComputeType EC2InstanceType FleetType InstanceRoleARN InstanceRoleCredentialsProvider LogPaths PeerVpcAwsAccountId PeerVpcId PlayerGatewayConfiguration PlayerGatewayMode ScriptId ServerLaunchParameters ServerLaunchPath||
AWS::GameLift::GameServerGroup||||
AWS::GameLift::GameSessionQueue||Name||
AWS::GameLift::Location||LocationName||
AWS::GameLift::MatchmakingConfiguration||Name||
AWS::GameLift::MatchmakingRuleSet||Name RuleSetBody||
AWS::GameLift::Script||NodeJsVersion||
AWS::GameLiftStreams::Application||ApplicationSourceUri ExecutablePath RuntimeEnvironment||
AWS::GameLiftStreams::StreamGroup||StreamClass||
AWS::GlobalAccelerator::Accelerator||||
AWS::GlobalAccelerator::CrossAccountAttachment||||
AWS::GlobalAccelerator::EndpointGroup||EndpointGroupRegion ListenerArn||
AWS::GlobalAccelerator::Listener||AcceleratorArn||
AWS::Glue::Blueprint||Name||
AWS::Glue::Catalog||Name||
AWS::Glue::Classifier||||
AWS::Glue::ConnectionType||ConnectionProperties ConnectionType ConnectorAuthenticationConfiguration Description IntegrationType RestConfiguration||
AWS::Glue::Connection||CatalogId||
AWS::Glue::Crawler||Name||
AWS::Glue::CustomEntityType||Name||
AWS::Glue::DataCatalogEncryptionSettings||CatalogId||
AWS::Glue::DataQualityRuleset||Name||
AWS::Glue::Database||CatalogId DatabaseName||
AWS::Glue::DevEndpoint||EndpointName||
AWS::Glue::IdentityCenterConfiguration||InstanceArn||
AWS::Glue::IntegrationResourceProperty||ResourceArn||
AWS::Glue::Integration||AdditionalEncryptionContext IntegrationConfig IntegrationName KmsKeyId SourceArn TargetArn||
AWS::Glue::Job||Name||
AWS::Glue::MLTransform||InputRecordTables TransformEncryption||
AWS::Glue::Partition||CatalogId DatabaseName TableName||
AWS::Glue::Registry||Name||
AWS::Glue::SchemaVersionMetadata||Key SchemaVersionId Value||
AWS::Glue::SchemaVersion||Schema SchemaDefinition||
AWS::Glue::Schema||DataFormat Name Registry SchemaDefinition||
AWS::Glue::SecurityConfiguration||Name||
AWS::Glue::Session||Command Connections DefaultArguments Description GlueVersion Id IdleTimeout MaxCapacity NumberOfWorkers RequestOrigin Role SecurityConfiguration Timeout WorkerType||
AWS::Glue::TableOptimizer||CatalogId DatabaseName TableName Type||
AWS::Glue::Table||CatalogId DatabaseName Name||
AWS::Glue::Trigger||Name Type WorkflowName||
AWS::Glue::UsageProfile||Name||
AWS::Glue::UserDefinedFunction||DatabaseName FunctionName FunctionType GovernanceMode||
AWS::Glue::Workflow||Name||
AWS::Grafana::Workspace||ClientToken||
AWS::Greengrass::ConnectorDefinitionVersion||ConnectorDefinitionId Connectors||
AWS::Greengrass::ConnectorDefinition||InitialVersion||
AWS::Greengrass::CoreDefinitionVersion||CoreDefinitionId Cores||
AWS::Greengrass::CoreDefinition||InitialVersion||
AWS::Greengrass::DeviceDefinitionVersion||DeviceDefinitionId Devices||
AWS::Greengrass::DeviceDefinition||InitialVersion||
AWS::Greengrass::FunctionDefinitionVersion||DefaultConfig FunctionDefinitionId Functions||
AWS::Greengrass::FunctionDefinition||InitialVersion||
AWS::Greengrass::GroupVersion||ConnectorDefinitionVersionArn CoreDefinitionVersionArn DeviceDefinitionVersionArn FunctionDefinitionVersionArn GroupId LoggerDefinitionVersionArn ResourceDefinitionVersionArn SubscriptionDefinitionVersionArn||
AWS::Greengrass::Group||InitialVersion||
AWS::Greengrass::LoggerDefinitionVersion||LoggerDefinitionId Loggers||
AWS::Greengrass::LoggerDefinition||InitialVersion||
AWS::Greengrass::ResourceDefinitionVersion||ResourceDefinitionId Resources||
AWS::Greengrass::ResourceDefinition||InitialVersion||
AWS::Greengrass::SubscriptionDefinitionVersion||SubscriptionDefinitionId Subscriptions||
AWS::Greengrass::SubscriptionDefinition||InitialVersion||
AWS::GreengrassV2::ComponentVersion||InlineRecipe LambdaFunction||
AWS::GreengrassV2::Deployment||Components DeploymentName DeploymentPolicies IotJobConfiguration ParentTargetArn TargetArn||
AWS::GroundStation::Config||||
AWS::GroundStation::DataflowEndpointGroupV2||ContactPostPassDurationSeconds ContactPrePassDurationSeconds Endpoints||
AWS::GroundStation::DataflowEndpointGroup||ContactPostPassDurationSeconds ContactPrePassDurationSeconds EndpointDetails||
AWS::GroundStation::MissionProfile||||
AWS::GuardDuty::CustomDetectionRuleAssociation||RuleId||
AWS::GuardDuty::Detector||||
AWS::GuardDuty::Filter||DetectorId Name||
AWS::GuardDuty::IPSet||DetectorId Format||
AWS::GuardDuty::MalwareProtectionPlan||||
AWS::GuardDuty::Master||DetectorId InvitationId MasterId||
AWS::GuardDuty::Member||DetectorId Email MemberId||
AWS::GuardDuty::PublishingDestination||DetectorId||
AWS::GuardDuty::ThreatEntitySet||DetectorId Format||
AWS::GuardDuty::ThreatIntelSet||DetectorId Format||
AWS::GuardDuty::TrustedEntitySet||DetectorId Format||
AWS::HealthAgent::Domain||Name||
AWS::HealthImaging::Datastore||DatastoreName KmsKeyArn Tags||
AWS::HealthLake::DataTransformationProfile||KmsKeyId ProfileDescription ProfileName Source SourceFormat||
AWS::HealthLake::FHIRDatastore||DatastoreName DatastoreTypeVersion IdentityProviderConfiguration PreloadDataConfig SseConfiguration||
AWS::IAM::AccessKey||Serial UserName||
AWS::IAM::GroupPolicy|permissions|GroupName PolicyName||
AWS::IAM::Group||GroupName||ManagedPolicyArns Policies
AWS::IAM::InstanceProfile||InstanceProfileName Path||
AWS::IAM::ManagedPolicy|permissions|Description ManagedPolicyName Path||
AWS::IAM::OIDCProvider||Url||
AWS::IAM::Policy|permissions|||
AWS::IAM::RolePolicy|permissions|PolicyName RoleName||
AWS::IAM::Role||Path RoleName||AssumeRolePolicyDocument ManagedPolicyArns Policies
AWS::IAM::SAMLProvider||AddPrivateKey Name RemovePrivateKey||
AWS::IAM::ServerCertificate||CertificateBody CertificateChain PrivateKey ServerCertificateName||
AWS::IAM::ServiceLinkedRole||AWSServiceName CustomSuffix||
AWS::IAM::UserPolicy|permissions|PolicyName UserName||
AWS::IAM::UserToGroupAddition||||
AWS::IAM::User||UserName||ManagedPolicyArns Policies
AWS::IAM::VirtualMFADevice||Path VirtualMfaDeviceName||
AWS::IVS::AdConfiguration||||
AWS::IVS::Channel||||
AWS::IVS::EncoderConfiguration||Name Video||
AWS::IVS::IngestConfiguration||IngestProtocol InsecureIngest Name UserId||
AWS::IVS::PlaybackKeyPair||Name PublicKeyMaterial||
AWS::IVS::PlaybackRestrictionPolicy||||
AWS::IVS::PublicKey||Name PublicKeyMaterial||
AWS::IVS::RecordingConfiguration||DestinationConfiguration Name RecordingReconnectWindowSeconds RenditionConfiguration ThumbnailConfiguration||
AWS::IVS::Stage||||
AWS::IVS::StorageConfiguration||Name S3||
AWS::IVS::StreamKey||ChannelArn||
AWS::IVSChat::LoggingConfiguration||||
AWS::IVSChat::Room||||
AWS::IdentityStore::GroupMembership||GroupId IdentityStoreId MemberId||
AWS::IdentityStore::Group||IdentityStoreId||
AWS::IdentityStore::User||Addresses Emails IdentityStoreId PhoneNumbers Photos Roles UserName||
AWS::ImageBuilder::Component||ChangeDescription Data Description KmsKeyId Name Platform SupportedOsVersions Tags Uri Version||
AWS::ImageBuilder::ContainerRecipe||Components ContainerType Description DockerfileTemplateData DockerfileTemplateUri ImageOsVersionOverride InstanceConfiguration KmsKeyId Name ParentImage PlatformOverride Tags TargetRepository Version WorkingDirectory||
AWS::ImageBuilder::DistributionConfiguration||Name||
AWS::ImageBuilder::ImagePipeline||Name||
AWS::ImageBuilder::ImageRecipe||AdditionalInstanceConfiguration AmiTags AmiWatermarks BlockDeviceMappings Components Description Name ParentImage Tags Version WorkingDirectory||
AWS::ImageBuilder::Image||ContainerRecipeArn DistributionConfigurationArn EnhancedImageMetadataEnabled ImageRecipeArn ImageScanningConfiguration ImageTestsConfiguration InfrastructureConfigurationArn Tags Workflows||
AWS::ImageBuilder::InfrastructureConfiguration||Name||
AWS::ImageBuilder::LifecyclePolicy||Name||
AWS::ImageBuilder::Workflow||ChangeDescription Data Description KmsKeyId Name Type Uri Version||
AWS::Inspector::AssessmentTarget||AssessmentTargetName||
AWS::Inspector::AssessmentTemplate||AssessmentTargetArn AssessmentTemplateName DurationInSeconds RulesPackageArns UserAttributesForFindings||
AWS::Inspector::ResourceGroup||ResourceGroupTags||
AWS::InspectorV2::CisScanConfiguration||||
AWS::InspectorV2::CodeSecurityIntegration||CreateIntegrationDetails||
AWS::InspectorV2::CodeSecurityScanConfiguration||Level Name ScopeSettings||
AWS::InspectorV2::Connector||Name Provider||
AWS::InspectorV2::Filter||||
AWS::Interconnect::Connection||ActivationKey AttachPoint EnvironmentId RemoteAccount||
AWS::InternetMonitor::Monitor||MonitorName||
AWS::Invoicing::InvoiceUnit||InvoiceReceiver Name||
AWS::Invoicing::ProcurementPortalPreference||BuyerDomain BuyerIdentifier ProcurementPortalName SupplierDomain SupplierIdentifier||
AWS::IoT::AccountAuditConfiguration||AccountId||
AWS::IoT::Authorizer||AuthorizerName SigningDisabled||
AWS::IoT::BillingGroup||BillingGroupName||
AWS::IoT::CACertificate||CACertificatePem CertificateMode VerificationCertificatePem||
AWS::IoT::CertificateProvider||CertificateProviderName||
AWS::IoT::Certificate||CACertificatePem CertificateMode CertificatePem CertificateSigningRequest||
AWS::IoT::Command||CommandId PayloadTemplate Preprocessor||
AWS::IoT::CustomMetric||MetricName MetricType||
AWS::IoT::Dimension||Name Type||
AWS::IoT::DomainConfiguration||DomainConfigurationName DomainName ServerCertificateArns ServiceType ValidationCertificateArn||
AWS::IoT::EncryptionConfiguration||||
AWS::IoT::FleetMetric||MetricName||
AWS::IoT::JobTemplate||AbortConfig Description DestinationPackageVersions Document DocumentSource JobArn JobExecutionsRetryConfig JobExecutionsRolloutConfig JobTemplateId MaintenanceWindows PresignedUrlConfig Tags TimeoutConfig||
AWS::IoT::Job||DestinationPackageVersions Document DocumentParameters DocumentSource JobExecutionsRetryConfig JobId JobTemplateArn SchedulingConfig TargetSelection Targets||
AWS::IoT::Logging||AccountId||
AWS::IoT::MitigationAction||ActionName||
AWS::IoT::OTAUpdate||AdditionalParameters AwsJobAbortConfig AwsJobExecutionsRolloutConfig AwsJobPresignedUrlConfig AwsJobTimeoutConfig Description Files OtaUpdateId Protocols RoleArn TargetSelection Targets||
AWS::IoT::PolicyPrincipalAttachment||PolicyName Principal||
AWS::IoT::Policy|permissions|PolicyName||
AWS::IoT::ProvisioningTemplate||TemplateName TemplateType||
AWS::IoT::ResourceSpecificLogging||TargetName TargetType||
AWS::IoT::RoleAlias||RoleAlias||
AWS::IoT::ScheduledAudit||ScheduledAuditName||
AWS::IoT::SecurityProfile||SecurityProfileName||
AWS::IoT::SoftwarePackageVersion||PackageName VersionName||
AWS::IoT::SoftwarePackage||PackageName||
AWS::IoT::Stream||StreamId||
AWS::IoT::ThingGroup||ParentGroupName ThingGroupName||
AWS::IoT::ThingPrincipalAttachment||Principal ThingName ThingPrincipalType||
AWS::IoT::ThingType||ThingTypeName ThingTypeProperties||
AWS::IoT::Thing||ThingName||
AWS::IoT::TopicRuleDestination||HttpUrlProperties InfluxDBProperties VpcProperties||
AWS::IoT::TopicRule||RuleName||
AWS::IoTAnalytics::Channel||ChannelName||
AWS::IoTAnalytics::Dataset||DatasetName||
AWS::IoTAnalytics::Datastore||DatastoreName||
AWS::IoTAnalytics::Pipeline||PipelineName||
AWS::IoTCoreDeviceAdvisor::SuiteDefinition||||
AWS::IoTEvents::AlarmModel||AlarmModelName Key||
AWS::IoTEvents::DetectorModel||DetectorModelName Key||
AWS::IoTEvents::Input||InputName||
AWS::IoTFleetHub::Application||||
AWS::IoTFleetWise::Campaign||CollectionScheme Compression DataDestinationConfigs DataPartitions DiagnosticsMode ExpiryTime Name PostTriggerCollectionDuration Priority SignalCatalogArn SignalsToCollect SignalsToFetch SpoolingMode StartTime TargetArn||
AWS::IoTFleetWise::DecoderManifest||ModelManifestArn Name||
AWS::IoTFleetWise::Fleet||Id SignalCatalogArn||
AWS::IoTFleetWise::ModelManifest||Name SignalCatalogArn||
AWS::IoTFleetWise::SignalCatalog||Name||
AWS::IoTFleetWise::StateTemplate||Name SignalCatalogArn||
AWS::IoTFleetWise::Vehicle||Name||
AWS::IoTSecureTunneling::Tunnel||Description DestinationConfig TimeoutConfig||
AWS::IoTSiteWise::AccessPolicy||||
AWS::IoTSiteWise::Application||Description IdcInstanceArn Name WorkspaceName||
AWS::IoTSiteWise::AssetModel||AssetModelType||
AWS::IoTSiteWise::Asset||||
AWS::IoTSiteWise::ComputationModel||||
AWS::IoTSiteWise::Dashboard||ProjectId||
AWS::IoTSiteWise::Dataset||DatasetType WorkspaceName||
AWS::IoTSiteWise::Gateway||GatewayPlatform GatewayVersion||
AWS::IoTSiteWise::Pipeline||PipelineName WorkspaceName||
AWS::IoTSiteWise::Portal||PortalAuthMode PortalType||
AWS::IoTSiteWise::Project||PortalId||
AWS::IoTSiteWise::Task||TaskName WorkspaceName||
AWS::IoTSiteWise::Workspace||EncryptionConfiguration KmsKeyId WorkspaceName||
AWS::IoTThingsGraph::FlowTemplate||||
AWS::IoTTwinMaker::ComponentType||ComponentTypeId WorkspaceId||
AWS::IoTTwinMaker::Entity||EntityId WorkspaceId||
AWS::IoTTwinMaker::Scene||SceneId WorkspaceId||
AWS::IoTTwinMaker::SyncJob||SyncRole SyncSource Tags WorkspaceId||
AWS::IoTTwinMaker::Workspace||WorkspaceId||
AWS::IoTWireless::Destination||Name||
AWS::IoTWireless::DeviceProfile||LoRaWAN Name||
AWS::IoTWireless::FuotaTask||||
AWS::IoTWireless::MulticastGroup||||
AWS::IoTWireless::NetworkAnalyzerConfiguration||Name Tags||
AWS::IoTWireless::PartnerAccount||PartnerAccountId||
AWS::IoTWireless::ServiceProfile||LoRaWAN Name||
AWS::IoTWireless::TaskDefinition||||
AWS::IoTWireless::WirelessDeviceImportTask||||
AWS::IoTWireless::WirelessDevice||||
AWS::IoTWireless::WirelessGateway||||
AWS::KMS::Alias||AliasName||
AWS::KMS::Key|data|||KeyPolicy
AWS::KMS::ReplicaKey||PrimaryKeyArn||KeyPolicy
AWS::KafkaConnect::Connector||ConnectorConfiguration ConnectorDescription ConnectorName KafkaCluster KafkaClusterClientAuthentication KafkaClusterEncryptionInTransit KafkaConnectVersion LogDelivery NetworkType Plugins ServiceExecutionRoleArn WorkerConfiguration||
AWS::KafkaConnect::CustomPlugin||ContentType Description Location Name||
AWS::KafkaConnect::WorkerConfiguration||Description Name PropertiesFileContent||
AWS::Kendra::DataSource||IndexId Type||
AWS::Kendra::Faq||Description FileFormat IndexId Name RoleArn S3Path||
AWS::Kendra::FeaturedResultsSet||IndexId||
AWS::Kendra::Index||Edition ServerSideEncryptionConfiguration||
AWS::Kendra::QuerySuggestionsBlockList||IndexId||
AWS::Kendra::Thesaurus||IndexId||
AWS::KendraRanking::ExecutionPlan||||
AWS::Kinesis::Channel||ChannelName EncryptionConfiguration ServiceExecutionRoleARN StreamConfigurationList||
AWS::Kinesis::Queue||QueueName StreamConfigurationList||
AWS::Kinesis::ResourcePolicy|permissions|ResourceArn||
AWS::Kinesis::StreamConsumer||ConsumerName StreamARN Tags||
AWS::Kinesis::Stream|data|Name||
AWS::KinesisAnalytics::ApplicationOutput||ApplicationName||
AWS::KinesisAnalytics::ApplicationReferenceDataSource||ApplicationName||
AWS::KinesisAnalytics::Application||ApplicationName||
AWS::KinesisAnalyticsV2::ApplicationCloudWatchLoggingOption||ApplicationName||
AWS::KinesisAnalyticsV2::ApplicationOutput||ApplicationName||
AWS::KinesisAnalyticsV2::ApplicationReferenceDataSource||ApplicationName||
AWS::KinesisAnalyticsV2::Application||ApplicationMode ApplicationName RuntimeEnvironment||
AWS::KinesisAnalyticsV2::Snapshot||ApplicationName ImportSourceConfiguration SnapshotDescription SnapshotEncryptionConfigurationDescription SnapshotFormat SnapshotName||
AWS::KinesisFirehose::DeliveryStream||DatabaseSourceConfiguration DeliveryStreamName DeliveryStreamType DirectPutSourceConfiguration KinesisStreamSourceConfiguration MSKSourceConfiguration||
AWS::KinesisVideo::SignalingChannel||Name||
AWS::KinesisVideo::Stream||Name||
AWS::LakeFormation::DataCellsFilter||ColumnNames ColumnWildcard DatabaseName Name RowFilter TableCatalogId TableName||
AWS::LakeFormation::DataLakeSettings||||
AWS::LakeFormation::Permissions||DataLakePrincipal Resource||
AWS::LakeFormation::PrincipalPermissions||Catalog Permissions PermissionsWithGrantOption Principal Resource||
AWS::LakeFormation::Resource||ResourceArn|UseServiceLinkedRole|
AWS::LakeFormation::TagAssociation||LFTags Resource||
AWS::LakeFormation::Tag||CatalogId TagKey||
AWS::Lambda::Alias||FunctionName Name||
AWS::Lambda::CapacityProvider||CapacityProviderName InstanceRequirements KmsKeyArn PermissionsConfig VpcConfig||
AWS::Lambda::CodeSigningConfig||||
AWS::Lambda::EventInvokeConfig||FunctionName Qualifier||
AWS::Lambda::EventSourceMapping||AmazonManagedKafkaEventSourceConfig EventSourceArn SelfManagedEventSource SelfManagedKafkaEventSourceConfig StartingPosition StartingPositionTimestamp||
AWS::Lambda::Function||FunctionName PackageType TenancyConfig||
AWS::Lambda::LayerVersionPermission||Action LayerVersionArn OrganizationId Principal||
AWS::Lambda::LayerVersion||CompatibleArchitectures CompatibleRuntimes Content Description LayerName LicenseInfo||
AWS::Lambda::Layer||LayerName||
AWS::Lambda::MicrovmImage||Name||
AWS::Lambda::NetworkConnector||Name||
AWS::Lambda::Permission|permissions|Action EventSourceToken FunctionName FunctionUrlAuthType InvokedViaFunctionUrl Principal PrincipalOrgID SourceAccount SourceArn||
AWS::Lambda::ResourcePolicy|permissions|ResourceArn||
AWS::Lambda::RuntimeAlias||Name RuntimeName||
AWS::Lambda::RuntimeVersion||ImageUri Name RuntimeName||
AWS::Lambda::Runtime||Name||
AWS::Lambda::Url||Qualifier TargetFunctionArn||
AWS::Lambda::Version||CodeSha256 Description FunctionName ProvisionedConcurrencyConfig RuntimePolicy||
AWS::Lambda::WebFunctionEndpoint||EndpointName EndpointType FunctionName Regions||
AWS::Lambda::WebFunctionRevision||BuildConfig Description FunctionName KmsKeyArn ServiceConfig||
AWS::Lambda::WebFunction||FunctionName||
AWS::LaunchWizard::Deployment||DeploymentPatternName Name WorkloadName||
AWS::Lex::BotAlias||BotId||
AWS::Lex::BotVersion||BotId||
AWS::Lex::Bot||BotType||
AWS::Lex::ResourcePolicy|permissions|ResourceArn||
AWS::LicenseManager::Grant||||
AWS::LicenseManager::LicenseAssetGroup||LicenseAssetGroupConfigurations||
AWS::LicenseManager::LicenseAssetRuleSet||||
AWS::LicenseManager::LicenseConfiguration||LicenseCountingType LicenseRules||
AWS::LicenseManager::License||||
AWS::LicenseManager::ReportGenerator||||
AWS::LicenseManagerLinuxSubscriptions::SubscriptionProvider||SecretArn SubscriptionProviderSource||
AWS::LicenseManagerUserSubscriptions::LicenseServerEndpoint||IdentityProviderArn LicenseServerSettings||
AWS::Lightsail::Alarm||AlarmName MetricName MonitoredResourceName||
AWS::Lightsail::Bucket||BucketName||
AWS::Lightsail::Certificate||CertificateName DomainName SubjectAlternativeNames||
AWS::Lightsail::ContactMethod||ContactEndpoint Protocol||
AWS::Lightsail::Container||ServiceName||
AWS::Lightsail::DatabaseSnapshot||RelationalDatabaseName RelationalDatabaseSnapshotName||
AWS::Lightsail::Database||AvailabilityZone MasterDatabaseName MasterUsername RelationalDatabaseBlueprintId RelationalDatabaseBundleId RelationalDatabaseName||
AWS::Lightsail::DiskSnapshot||DiskName DiskSnapshotName||
AWS::Lightsail::Disk||AvailabilityZone DiskName SizeInGb||
AWS::Lightsail::Distribution||DistributionName IpAddressType||
AWS::Lightsail::Domain||DomainName||
AWS::Lightsail::InstanceSnapshot||InstanceName InstanceSnapshotName||
AWS::Lightsail::Instance||AvailabilityZone BlueprintId BundleId InstanceName||
AWS::Lightsail::KeyPair||KeyPairName||
AWS::Lightsail::LoadBalancerTlsCertificate||CertificateAlternativeNames CertificateDomainName CertificateName LoadBalancerName||
AWS::Lightsail::LoadBalancer||InstancePort IpAddressType LoadBalancerName||
AWS::Lightsail::StaticIp||StaticIpName||
AWS::Location::APIKey||KeyName||
AWS::Location::GeofenceCollection||CollectionName Description KmsKeyId||
AWS::Location::Map||Configuration Description MapName PricingPlan||
AWS::Location::PlaceIndex||DataSource DataSourceConfiguration Description IndexName PricingPlan||
AWS::Location::RouteCalculator||CalculatorName DataSource Description PricingPlan||
AWS::Location::TrackerConsumer||ConsumerArn TrackerName||
AWS::Location::Tracker||Description KmsKeyId PositionFiltering TrackerName||
AWS::Logs::AccountPolicy||PolicyName PolicyType||
AWS::Logs::DeliveryDestination||DeliveryDestinationType DestinationResourceArn Name OutputFormat||
AWS::Logs::DeliverySource||Name||
AWS::Logs::Delivery||DeliveryDestinationArn DeliverySourceName||
AWS::Logs::Destination||DestinationName||
AWS::Logs::Integration||IntegrationName IntegrationType ResourceConfig||
AWS::Logs::LogAnomalyDetector||||
AWS::Logs::LogGroup|data|LogGroupName||DataProtectionPolicy ResourcePolicyDocument
AWS::Logs::LogStream||LogGroupName LogStreamName||
AWS::Logs::MetricFilter||FilterName LogGroupName||
AWS::Logs::QueryDefinition||||
AWS::Logs::ResourcePolicy|permissions|PolicyName||
AWS::Logs::ScheduledQuery||Name||
AWS::Logs::StorageTierPolicy||||
AWS::Logs::SubscriptionFilter||FilterName LogGroupName||
AWS::Logs::Transformer||LogGroupIdentifier||
AWS::LookoutEquipment::InferenceScheduler||InferenceSchedulerName ModelName ServerSideKmsKeyId||
AWS::LookoutMetrics::Alert||Action AlertDescription AlertName AlertSensitivityThreshold AnomalyDetectorArn||
AWS::LookoutMetrics::AnomalyDetector||AnomalyDetectorName||
AWS::LookoutVision::Project||ProjectName||
AWS::M2::Application||EngineType KmsKeyId Name RoleArn||
AWS::M2::Deployment||ApplicationId EnvironmentId||
AWS::M2::Environment||Description EngineType KmsKeyId Name NetworkType PubliclyAccessible SecurityGroupIds StorageConfigurations SubnetIds||
AWS::MGN::Application||||
AWS::MGN::Connector||SsmInstanceID||
AWS::MGN::LaunchConfigurationTemplate||Tags||
AWS::MGN::NetworkMigrationDefinition||||
AWS::MGN::ReplicationConfigurationTemplate||||
AWS::MGN::Wave||||
AWS::MPA::ApprovalTeam||Name Policies||Policies
AWS::MPA::IdentitySource||IdentitySourceParameters||
AWS::MSK::BatchScramSecret||ClusterArn||
AWS::MSK::Channel||ChannelName ClusterArn EncryptionConfiguration LoggingInfo TopicConfigurationList||
AWS::MSK::ClusterPolicy|permissions|ClusterArn||
AWS::MSK::Cluster||ClusterName||
AWS::MSK::Configuration||KafkaVersionsList Name||
AWS::MSK::Replicator||Description KafkaClusters ReplicatorName ServiceExecutionRoleArn||
AWS::MSK::ServerlessCluster||ClientAuthentication ClusterName Tags VpcConfigs||
AWS::MSK::Topic||ClusterArn ReplicationFactor TopicName||
AWS::MSK::VpcConnection||Authentication ClientSubnets SecurityGroups TargetClusterArn VpcId||
AWS::MWAA::Environment||EndpointManagement KmsKey Name||
AWS::MWAAServerless::Workflow||EncryptionConfiguration Name||
AWS::Macie::AllowList||||
AWS::Macie::CustomDataIdentifier||Description IgnoreWords Keywords MaximumMatchDistance Name Regex||
AWS::Macie::FindingsFilter||||
AWS::Macie::Member||AccountId Email||
AWS::Macie::Session||||
AWS::ManagedBlockchain::Accessor||AccessorType NetworkType||
AWS::ManagedBlockchain::Member||||
AWS::ManagedBlockchain::Node||||
AWS::MediaConnect::BridgeOutput||BridgeArn Name||
AWS::MediaConnect::BridgeSource||BridgeArn Name||
AWS::MediaConnect::Bridge||||
AWS::MediaConnect::DestinationEndpoint||RegionName||
AWS::MediaConnect::FlowEntitlement||DataTransferSubscriberFeePercent FlowArn Name||
AWS::MediaConnect::FlowMediaStream||FlowArn MediaStreamId MediaStreamName||
AWS::MediaConnect::FlowOutput||FlowArn Name||
AWS::MediaConnect::FlowSource||FlowArn Name Protocol||
AWS::MediaConnect::FlowVpcInterface||FlowArn Name||
AWS::MediaConnect::Flow||AvailabilityZone Name||
AWS::MediaConnect::Gateway||EgressCidrBlocks Name Networks||
AWS::MediaConnect::RouterInput||AvailabilityZone RegionName||
AWS::MediaConnect::RouterNetworkInterface||RegionName||
AWS::MediaConnect::RouterOutput||AvailabilityZone RegionName||
AWS::MediaConnect::SourceEndpoint||RegionName||
AWS::MediaConvert::CertificateAssociation||Arn||
AWS::MediaConvert::JobTemplate||Name||
AWS::MediaConvert::Preset||Name||
AWS::MediaConvert::Queue||Name||
AWS::MediaLive::ChannelPlacementGroup||ClusterId||
AWS::MediaLive::Channel||Vpc||
AWS::MediaLive::CloudWatchAlarmTemplateGroup||Name Tags||
AWS::MediaLive::CloudWatchAlarmTemplate||Tags||
AWS::MediaLive::Cluster||ClusterType InstanceRoleArn||
AWS::MediaLive::EventBridgeRuleTemplateGroup||Name Tags||
AWS::MediaLive::EventBridgeRuleTemplate||Tags||
AWS::MediaLive::InputSecurityGroup||||
AWS::MediaLive::Input||InputNetworkLocation RouterSettings Type Vpc||
AWS::MediaLive::Multiplexprogram||MultiplexId ProgramName||
AWS::MediaLive::Multiplex||AvailabilityZones||
AWS::MediaLive::Network||||
AWS::MediaLive::Node||ClusterId NodeInterfaceMappings||
AWS::MediaLive::SdiSource||||
AWS::MediaLive::SignalMap||Tags||
AWS::MediaPackage::Asset||Id Tags||
AWS::MediaPackage::Channel||Id Tags||
AWS::MediaPackage::OriginEndpoint||Id||
AWS::MediaPackage::PackagingConfiguration||Id||
AWS::MediaPackage::PackagingGroup||Id Tags||
AWS::MediaPackageV2::ChannelGroup||ChannelGroupName||
AWS::MediaPackageV2::ChannelPolicy|permissions|ChannelGroupName ChannelName||
AWS::MediaPackageV2::Channel||ChannelGroupName ChannelName InputType OutputLockingMode||
AWS::MediaPackageV2::OriginEndpointPolicy|permissions|ChannelGroupName ChannelName OriginEndpointName||
AWS::MediaPackageV2::OriginEndpoint||ChannelGroupName ChannelName OriginEndpointName||
AWS::MediaStore::Container||ContainerName||
AWS::MediaTailor::ChannelPolicy|permissions|ChannelName||
AWS::MediaTailor::Channel||ChannelName Tier||
AWS::MediaTailor::Function||FunctionId||
AWS::MediaTailor::LiveSource||LiveSourceName SourceLocationName||
AWS::MediaTailor::PlaybackConfiguration||Name||
AWS::MediaTailor::PrefetchSchedule||Consumption Name PlaybackConfigurationName RecurringPrefetchConfiguration Retrieval ScheduleType StreamId||
AWS::MediaTailor::Program||ChannelName LiveSourceName ProgramName SourceLocationName VodSourceName||
AWS::MediaTailor::SourceLocation||SourceLocationName||
AWS::MediaTailor::VodSource||SourceLocationName VodSourceName||
AWS::MemoryDB::ACL||ACLName||
AWS::MemoryDB::Cluster||ClusterName DataTiering KmsKeyId MultiRegionClusterName NetworkType Port SnapshotArns SnapshotName SubnetGroupName TLSEnabled||
AWS::MemoryDB::MultiRegionCluster||EngineVersion MultiRegionClusterNameSuffix MultiRegionParameterGroupName TLSEnabled||
AWS::MemoryDB::ParameterGroup||Description Family ParameterGroupName||
AWS::MemoryDB::Snapshot||ClusterName KmsKeyId SnapshotName||
AWS::MemoryDB::SubnetGroup||SubnetGroupName||
AWS::MemoryDB::User||UserName||
AWS::Neptune::DBClusterParameterGroup||Description Family Name||
AWS::Neptune::DBCluster|data|AvailabilityZones DBClusterIdentifier DBSubnetGroupName GlobalClusterIdentifier KmsKeyId RestoreToTime RestoreType SnapshotIdentifier SourceDBClusterIdentifier StorageEncrypted UseLatestRestorableTime||
AWS::Neptune::DBInstance|data|AvailabilityZone DBClusterIdentifier DBInstanceIdentifier DBSnapshotIdentifier DBSubnetGroupName||
AWS::Neptune::DBParameterGroup||Description Family Name||
AWS::Neptune::DBSubnetGroup||DBSubnetGroupName||
AWS::Neptune::EventSubscription||SnsTopicArn SubscriptionName||
AWS::Neptune::GlobalCluster||Engine GlobalClusterIdentifier SourceDBClusterIdentifier StorageEncrypted||
AWS::NeptuneGraph::GraphSnapshot||GraphIdentifier SnapshotName||
AWS::NeptuneGraph::Graph||GraphName ImportTask KmsKeyIdentifier ReplicaCount VectorSearchConfiguration||
AWS::NeptuneGraph::PrivateGraphEndpoint||GraphIdentifier SecurityGroupIds SubnetIds VpcId||
AWS::NetworkFirewall::ContainerAssociation||ContainerAssociationName Type||
AWS::NetworkFirewall::FirewallPolicy||FirewallPolicyName||
AWS::NetworkFirewall::Firewall||FirewallName NoSourcePreservation TransparentFilteringNatScope VpcId||
AWS::NetworkFirewall::LoggingConfiguration||FirewallArn FirewallName||
AWS::NetworkFirewall::RuleGroup||Capacity RuleGroupName Type||
AWS::NetworkFirewall::TLSInspectionConfiguration||TLSInspectionConfigurationName||
AWS::NetworkFirewall::VpcEndpointAssociation||Description FirewallArn SubnetMapping VpcId||
AWS::NetworkFlowMonitor::Monitor||MonitorName ScopeArn||
AWS::NetworkFlowMonitor::PerformanceMonitor||MonitorName ScopeArn||
AWS::NetworkFlowMonitor::Scope||Targets||
AWS::NetworkManager::ConnectAttachment||CoreNetworkId EdgeLocation Options TransportAttachmentId||
AWS::NetworkManager::ConnectPeer||BgpOptions ConnectAttachmentId CoreNetworkAddress InsideCidrBlocks PeerAddress SubnetArn||
AWS::NetworkManager::Connection||ConnectedDeviceId DeviceId GlobalNetworkId||
AWS::NetworkManager::ContextStoreAssociation||ContextStoreId ResourceArn||
AWS::NetworkManager::ContextStore||GlobalNetworkId||
AWS::NetworkManager::CoreNetworkPrefixListAssociation||CoreNetworkId PrefixListAlias PrefixListArn||
AWS::NetworkManager::CoreNetwork||GlobalNetworkId||PolicyDocument
AWS::NetworkManager::CustomerGatewayAssociation||CustomerGatewayArn DeviceId GlobalNetworkId LinkId||
AWS::NetworkManager::Device||GlobalNetworkId||
AWS::NetworkManager::DirectConnectGatewayAttachment||CoreNetworkId DirectConnectGatewayArn||
AWS::NetworkManager::GlobalNetwork||||
AWS::NetworkManager::LinkAssociation||DeviceId GlobalNetworkId LinkId||
AWS::NetworkManager::Link||GlobalNetworkId SiteId||
AWS::NetworkManager::SiteToSiteVpnAttachment||CoreNetworkId VpnConnectionArn||
AWS::NetworkManager::Site||GlobalNetworkId||
AWS::NetworkManager::SseConnectTransitGatewayAttachment||SseConnectId TransitGatewayArn||
AWS::NetworkManager::SseConnect||SseLicenseModel SseVendor||
AWS::NetworkManager::TransitGatewayPeering||CoreNetworkId TransitGatewayArn||
AWS::NetworkManager::TransitGatewayRegistration||GlobalNetworkId TransitGatewayArn||
AWS::NetworkManager::TransitGatewayRouteTableAttachment||PeeringId TransitGatewayRouteTableArn||
AWS::NetworkManager::VpcAttachment||CoreNetworkId VpcArn||
AWS::NetworkMonitor::Monitor||MonitorName||
AWS::NetworkMonitor::Probe||MonitorName SourceArn||
AWS::NetworkSecurityManager::Deployment||DeploymentName||
AWS::NetworkSecurityManager::Policy||FirewallType PolicyName||
AWS::NetworkSecurityManager::Rule||FirewallType RuleName RuleType||
AWS::NetworkSecurityManager::Scope||ScopeName SpecializedScopeType||
AWS::NetworkSecurityManager::Template||FirewallType TemplateName||
AWS::NimbleStudio::LaunchProfile||Ec2SubnetIds StudioId Tags||
AWS::NimbleStudio::StreamingImage||Ec2ImageId StudioId Tags||
AWS::NimbleStudio::StudioComponent||StudioId Subtype Tags||
AWS::NimbleStudio::Studio||StudioName Tags||
AWS::Notifications::ChannelAssociation||Arn NotificationConfigurationArn||
AWS::Notifications::EventRule||EventType NotificationConfigurationArn Source||
AWS::Notifications::ManagedNotificationAccountContactAssociation||ContactIdentifier ManagedNotificationConfigurationArn||
AWS::Notifications::ManagedNotificationAdditionalChannelAssociation||ChannelArn ManagedNotificationConfigurationArn||
AWS::Notifications::NotificationConfiguration||Tags||
AWS::Notifications::NotificationHub||Region||
AWS::Notifications::OrganizationalUnitAssociation||NotificationConfigurationArn OrganizationalUnitId||
AWS::NotificationsContacts::EmailContact||EmailAddress Name Tags||
AWS::NovaAct::WorkflowDefinition||Description ExportConfig Name||
AWS::ODB::AutonomousDatabaseBackup||AutonomousDatabaseId DisplayName||
AWS::ODB::AutonomousDatabase||CharacterSet NcharacterSet OdbNetworkId Source SourceConfiguration||
AWS::ODB::CloudAutonomousVmCluster||AutonomousDataStorageSizeInTBs CloudExadataInfrastructureId CpuCoreCountPerNode DbServers Description DisplayName IsMtlsEnabledVmCluster LicenseModel MaintenanceWindow MemoryPerOracleComputeUnitInGBs OdbNetworkId ScanListenerPortNonTls ScanListenerPortTls TimeZone TotalContainerDatabases||
AWS::ODB::CloudExadataInfrastructure||AvailabilityZone AvailabilityZoneId ComputeCount CustomerContactsToSendToOCI DatabaseServerType DisplayName Shape StorageCount StorageServerType||
AWS::ODB::CloudVmCluster||CloudExadataInfrastructureId ClusterName CpuCoreCount DataCollectionOptions DataStorageSizeInTBs DbNodeStorageSizeInGBs DbServers DisplayName GiVersion Hostname IsLocalBackupEnabled IsSparseDiskgroupEnabled LicenseModel MemorySizeInGBs OdbNetworkId ScanListenerPortTcp SshPublicKeys SystemVersion TimeZone||
AWS::ODB::OdbNetwork||AvailabilityZone AvailabilityZoneId BackupSubnetCidr ClientSubnetCidr CustomDomainName DefaultDnsPrefix||
AWS::ODB::OdbPeeringConnection||OdbNetworkId PeerNetworkId PeerNetworkRouteTableIds||
AWS::OSIS::PipelineEndpoint||PipelineArn VpcOptions||
AWS::OSIS::Pipeline||PipelineName||
AWS::Oam::Link||LabelTemplate SinkIdentifier||
AWS::Oam::Sink||Name||Policy
AWS::ObservabilityAdmin::Connector||ConnectorConfiguration Name RoleArn||
AWS::ObservabilityAdmin::DatasetIntegration||||
AWS::ObservabilityAdmin::OrganizationCentralizationRule||RuleName||
AWS::ObservabilityAdmin::OrganizationTelemetryRule||RuleName||
AWS::ObservabilityAdmin::S3TableIntegration||Encryption RoleArn||
AWS::ObservabilityAdmin::TelemetryEnrichment||Scope||
AWS::ObservabilityAdmin::TelemetryPipelines||Name||
AWS::ObservabilityAdmin::TelemetryRule||RuleName||
AWS::Omics::AnnotationStore||Name Reference SseConfig StoreFormat StoreOptions Tags||
AWS::Omics::Configuration||Name RunConfigurations||
AWS::Omics::ReferenceStore||Description Name SseConfig Tags||
AWS::Omics::RunCache||CacheBucketOwnerId CacheS3Location||
AWS::Omics::RunGroup||||
AWS::Omics::SequenceStore||Description ETagAlgorithmFamily FallbackLocation Name SseConfig Tags||S3AccessPolicy
AWS::Omics::VariantStore||Name Reference SseConfig Tags||
AWS::Omics::WorkflowVersion||Accelerators ContainerRegistryMap ContainerRegistryMapUri DefinitionRepository DefinitionUri Engine Main ParameterTemplate ParameterTemplatePath VersionName WorkflowBucketOwnerId WorkflowId readmePath readmeUri||
AWS::Omics::Workflow||Accelerators ContainerRegistryMap ContainerRegistryMapUri DefinitionRepository DefinitionUri Engine Main ParameterTemplate ParameterTemplatePath StorageCapacity WorkflowBucketOwnerId readmePath readmeUri||
AWS::OpenSearch::DataSource||DomainName Name||
AWS::OpenSearchMemory::Space||EncryptionConfiguration Name||
AWS::OpenSearchServerless::AccessPolicy||Name Type||
AWS::OpenSearchServerless::CollectionGroup||Generation Name StandbyReplicas||
AWS::OpenSearchServerless::CollectionIndex||Id IndexName||
AWS::OpenSearchServerless::Collection||CollectionGroupName EncryptionConfig Name StandbyReplicas Tags Type||
AWS::OpenSearchServerless::Index||CollectionEndpoint IndexName||
AWS::OpenSearchServerless::LifecyclePolicy||Name Type||
AWS::OpenSearchServerless::SecurityConfig||Name Type||
AWS::OpenSearchServerless::SecurityPolicy||Name Type||
AWS::OpenSearchServerless::VpcEndpoint||Name VpcId||
AWS::OpenSearchService::Application||KmsKeyArn Name||
AWS::OpenSearchService::Domain|data|DomainName EngineMode||
AWS::OpenSearchService::ReplicationPeer||DomainName PeerDomainArn||
AWS::OpsWorks::App||Shortname StackId||
AWS::OpsWorks::ElasticLoadBalancerAttachment||||
AWS::OpsWorks::Instance||AutoScalingType AvailabilityZone BlockDeviceMappings EbsOptimized RootDeviceType StackId SubnetId Tenancy TimeBasedAutoScaling VirtualizationType||
AWS::OpsWorks::Layer||StackId Type||
AWS::OpsWorks::Stack||CloneAppIds ClonePermissions ServiceRoleArn SourceStackId VpcId||
AWS::OpsWorks::UserProfile||IamUserArn||
AWS::OpsWorks::Volume||Ec2VolumeId StackId||
AWS::OpsWorksCM::Server||AssociatePublicIpAddress BackupId CustomCertificate CustomDomain CustomPrivateKey Engine EngineModel EngineVersion InstanceProfileArn InstanceType KeyPair SecurityGroupIds ServiceRoleArn SubnetIds||
AWS::Organizations::Account|data|||
AWS::Organizations::OrganizationalUnit||ParentId||
AWS::Organizations::Organization||||
AWS::Organizations::Policy||Type||
AWS::Organizations::ResourcePolicy||||
AWS::Outposts::Outpost||AvailabilityZone AvailabilityZoneId SiteId||
AWS::Outposts::Site||OperatingAddress ShippingAddress||
AWS::PCAConnectorAD::Connector||CertificateAuthorityArn DirectoryId VpcInformation||
AWS::PCAConnectorAD::DirectoryRegistration||DirectoryId||
AWS::PCAConnectorAD::ServicePrincipalName||ConnectorArn DirectoryRegistrationArn||
AWS::PCAConnectorAD::TemplateGroupAccessControlEntry||GroupSecurityIdentifier TemplateArn||
AWS::PCAConnectorAD::Template||ConnectorArn Name||
AWS::PCAConnectorSCEP::Challenge||ConnectorArn||
AWS::PCAConnectorSCEP::Connector||CertificateAuthorityArn MobileDeviceManagement VpcEndpointId||
AWS::PCS::Cluster||Name Networking Size||
AWS::PCS::ComputeNodeGroup||ClusterId InstanceConfigs Name||
AWS::PCS::Queue||ClusterId Name||
AWS::PI::PerfReports||EndTime Identifier ServiceType StartTime Tags||
AWS::Panorama::ApplicationInstance||ApplicationInstanceIdToReplace DefaultRuntimeContextDevice Description ManifestOverridesPayload ManifestPayload Name RuntimeRoleArn||
AWS::Panorama::PackageVersion||OwnerAccount PackageId PackageVersion PatchVersion||
AWS::Panorama::Package||PackageName||
AWS::PaymentCryptography::Alias||AliasName||
AWS::PaymentCryptography::Key||||
AWS::Personalize::Campaign||Name||
AWS::Personalize::DatasetGroup||Domain KmsKeyArn Name RoleArn Tags||
AWS::Personalize::Dataset||DatasetGroupArn DatasetType Name SchemaArn Tags||
AWS::Personalize::EventTracker||DatasetGroupArn Name||
AWS::Personalize::Filter||DatasetGroupArn FilterExpression Name||
AWS::Personalize::MetricAttribution||DatasetGroupArn Metrics Name||
AWS::Personalize::Recommender||DatasetGroupArn Name RecipeArn||
AWS::Personalize::Schema||Domain Name Schema Tags||
AWS::Personalize::Solution||DatasetGroupArn EventType Name PerformAutoML PerformHPO RecipeArn SolutionConfig Tags||
AWS::Pinpoint::ADMChannel||ApplicationId||
AWS::Pinpoint::APNSChannel||ApplicationId||
AWS::Pinpoint::APNSSandboxChannel||ApplicationId||
AWS::Pinpoint::APNSVoipChannel||ApplicationId||
AWS::Pinpoint::APNSVoipSandboxChannel||ApplicationId||
AWS::Pinpoint::ApplicationSettings||ApplicationId||
AWS::Pinpoint::App||Name||
AWS::Pinpoint::BaiduChannel||ApplicationId||
AWS::Pinpoint::Campaign||ApplicationId||
AWS::Pinpoint::EmailChannel||ApplicationId||
AWS::Pinpoint::EmailTemplate||TemplateName||
AWS::Pinpoint::EventStream||ApplicationId||
AWS::Pinpoint::GCMChannel||ApplicationId||
AWS::Pinpoint::InAppTemplate||TemplateName||
AWS::Pinpoint::PushTemplate||TemplateName||
AWS::Pinpoint::SMSChannel||ApplicationId||
AWS::Pinpoint::Segment||ApplicationId||
AWS::Pinpoint::SmsTemplate||TemplateName||
AWS::Pinpoint::VoiceChannel||ApplicationId||
AWS::PinpointEmail::ConfigurationSetEventDestination||ConfigurationSetName EventDestinationName||
AWS::PinpointEmail::ConfigurationSet||Name||
AWS::PinpointEmail::DedicatedIpPool||PoolName||
AWS::PinpointEmail::Identity||Name||
AWS::Pipes::Pipe||Name Source||
AWS::Polly::Lexicon||Name||
AWS::PricingPlanManager::Subscription||PlanFamily||
AWS::Proton::EnvironmentAccountConnection||||
AWS::Proton::EnvironmentTemplate||EncryptionKey Name Provisioning||
AWS::Proton::ServiceTemplate||EncryptionKey Name PipelineProvisioning||
AWS::QBusiness::Application||ClientIdsForOIDC EncryptionConfiguration IamIdentityProviderArn IdentityType QuickSightConfiguration||
AWS::QBusiness::DataAccessor||ApplicationId Principal||
AWS::QBusiness::DataSource||ApplicationId IndexId||
AWS::QBusiness::Index||ApplicationId Type||
AWS::QBusiness::Permission||Actions ApplicationId Conditions Principal StatementId||
AWS::QBusiness::Plugin||ApplicationId Type||
AWS::QBusiness::Retriever||ApplicationId Type||
AWS::QBusiness::WebExperience||ApplicationId||
AWS::QLDB::Ledger|data|Name||
AWS::QLDB::Stream||ExclusiveEndTime InclusiveStartTime KinesisConfiguration LedgerName RoleArn StreamName||
AWS::QuickSight::ActionConnector||ActionConnectorId AwsAccountId Type||
AWS::QuickSight::Agent||AgentId AgentLifecycle AwsAccountId||
AWS::QuickSight::Analysis||AnalysisId AwsAccountId||
AWS::QuickSight::ApprovalPolicy||PolicyId||
AWS::QuickSight::Assignment||AssignmentName Namespace||
AWS::QuickSight::Brand||BrandId||
AWS::QuickSight::CustomPermissions||AwsAccountId CustomPermissionsName||
AWS::QuickSight::Customization||Namespace||
AWS::QuickSight::DLPSetting||AwsAccountId DlpSettingId||
AWS::QuickSight::Dashboard||AwsAccountId DashboardId||
AWS::QuickSight::DataSet||AwsAccountId DataSetId||
AWS::QuickSight::DataSource||AwsAccountId DataSourceId Type||
AWS::QuickSight::Flow||AwsAccountId||
AWS::QuickSight::Folder||AwsAccountId FolderId FolderType ParentFolderArn SharingModel||
AWS::QuickSight::Group||GroupName Namespace||
AWS::QuickSight::KnowledgeBase||AwsAccountId DataSourceArn KnowledgeBaseId PrimaryOwnerArn||
AWS::QuickSight::LimitsProfile||AccountId||
AWS::QuickSight::OAuthClientApplication||OAuthClientApplicationId OAuthClientAuthenticationType||
AWS::QuickSight::RefreshSchedule||AwsAccountId DataSetId||
AWS::QuickSight::Space||AwsAccountId SpaceId||
AWS::QuickSight::Template||AwsAccountId TemplateId||
AWS::QuickSight::Theme||AwsAccountId ThemeId||
AWS::QuickSight::TopicV2||AwsAccountId FolderArns Tags TopicId||
AWS::QuickSight::Topic||AwsAccountId FolderArns Tags TopicId||
AWS::QuickSight::VPCConnection||AwsAccountId VPCConnectionId||
AWS::RAM::PermissionAssociation||PermissionArn ResourceShareArn||
AWS::RAM::Permission||Name PermissionTemplateParameters PolicyTemplate ResourceType||PolicyTemplate
AWS::RAM::PrincipalAssociation||Principal ResourceShareArn||
AWS::RAM::ResourceAssociation||ResourceArn ResourceShareArn||
AWS::RAM::ResourceShare||||
AWS::RAM::SourceAssociation||ResourceShareArn SourceId||
AWS::RDS::ClusterSnapshot||DBClusterIdentifier DBClusterSnapshotIdentifier||
AWS::RDS::CustomDBEngineVersion||DatabaseInstallationFiles DatabaseInstallationFilesS3BucketName DatabaseInstallationFilesS3Prefix Engine EngineVersion ImageId KMSKeyId Manifest SourceCustomDbEngineVersionIdentifier UseAwsProvidedLatestImage||
AWS::RDS::DBClusterEndpoint||DBClusterEndpointIdentifier DBClusterIdentifier||
AWS::RDS::DBClusterParameterGroup||DBClusterParameterGroupName Description Family||
AWS::RDS::DBCluster|data|AvailabilityZones ClusterScalabilityType DBClusterIdentifier DBSubnetGroupName DBSystemId DatabaseName EngineMode KmsKeyId PubliclyAccessible RestoreToTime RestoreType SnapshotIdentifier SourceDBClusterIdentifier SourceDbClusterResourceId SourceRegion StorageEncrypted UseLatestRestorableTime WithExpressConfiguration|Engine GlobalClusterIdentifier MasterUsername|
AWS::RDS::DBInstance|data|BackupTarget CharacterSetName CustomIAMInstanceProfile DBClusterIdentifier DBInstanceIdentifier DBName DBSubnetGroupName DBSystemId KmsKeyId MasterUsername NcharCharacterSetName Port SourceRegion StorageEncrypted Timezone|AutoMinorVersionUpgrade AvailabilityZone BackupRetentionPeriod DBClusterSnapshotIdentifier DBParameterGroupName DBSnapshotIdentifier Engine MultiAZ PerformanceInsightsKMSKeyId PreferredMaintenanceWindow RestoreTime SourceDBClusterIdentifier SourceDBInstanceAutomatedBackupsArn SourceDBInstanceIdentifier SourceDbiResourceId StorageType UseLatestRestorableTime|
AWS::RDS::DBParameterGroup||DBParameterGroupName Description Family||
AWS::RDS::DBProxyEndpoint||DBProxyEndpointName DBProxyName EndpointNetworkType VpcSubnetIds||
AWS::RDS::DBProxyTargetGroup||DBProxyName TargetGroupName||
AWS::RDS::DBProxy||DBProxyName EndpointNetworkType EngineFamily TargetConnectionNetworkType VpcSubnetIds||
AWS::RDS::DBSecurityGroupIngress||||
AWS::RDS::DBSecurityGroup||EC2VpcId GroupDescription||
AWS::RDS::DBShardGroup||DBClusterIdentifier DBShardGroupIdentifier PubliclyAccessible||
AWS::RDS::DBSnapshot||DBInstanceIdentifier DBSnapshotIdentifier||
AWS::RDS::DBSubnetGroup||DBSubnetGroupName||
AWS::RDS::Deployment||BlueGreenDeploymentName Source TargetAllocatedStorage TargetDBClusterParameterGroupName TargetDBInstanceClass TargetDBParameterGroupName TargetEngineVersion TargetIops TargetStorageThroughput TargetStorageType UpgradeTargetStorageConfig||
AWS::RDS::EventSubscription||SnsTopicArn SubscriptionName||
AWS::RDS::GlobalCluster||Engine GlobalClusterIdentifier SourceDBClusterIdentifier StorageEncrypted||
AWS::RDS::Integration||AdditionalEncryptionContext KMSKeyId SourceArn TargetArn||
AWS::RDS::OptionGroup||EngineName MajorEngineVersion OptionGroupDescription OptionGroupName||
AWS::RTBFabric::InboundExternalLink||||
AWS::RTBFabric::LinkRoutingRule||||
AWS::RTBFabric::Link||||
AWS::RTBFabric::OutboundExternalLink||||
AWS::RTBFabric::RequesterGateway||||
AWS::RTBFabric::ResponderGateway||||
AWS::RUM::AppMonitor||Name Platform||
AWS::Rbin::Rule||ResourceType||
AWS::Redshift::ClusterParameterGroup||Description ParameterGroupFamily ParameterGroupName||
AWS::Redshift::ClusterSecurityGroupIngress||CIDRIP ClusterSecurityGroupName EC2SecurityGroupName EC2SecurityGroupOwnerId||
AWS::Redshift::ClusterSecurityGroup||Description||
AWS::Redshift::ClusterSubnetGroup||||
AWS::Redshift::Cluster|data|ClusterIdentifier ClusterSubnetGroupName DBName MasterUsername OwnerAccount SnapshotClusterIdentifier SnapshotIdentifier||NamespaceResourcePolicy
AWS::Redshift::EndpointAccess||ClusterIdentifier EndpointName ResourceOwner SubnetGroupName||
AWS::Redshift::EndpointAuthorization||Account ClusterIdentifier||
AWS::Redshift::EventSubscription||SubscriptionName||
AWS::Redshift::Integration||AdditionalEncryptionContext KMSKeyId SourceArn TargetArn||
AWS::Redshift::QEV2IdcApplication||IdcInstanceArn Qev2IdcApplicationName||
AWS::Redshift::RedshiftIdcApplication||ApplicationType IdcInstanceArn RedshiftIdcApplicationName SsoTagKeys||
AWS::Redshift::ScheduledAction||ScheduledActionName||
AWS::Redshift::SnapshotCopyGrant||KmsKeyId SnapshotCopyGrantName||
AWS::Redshift::SnapshotSchedule||ScheduleDescription ScheduleIdentifier||
AWS::Redshift::Snapshot||ClusterIdentifier SnapshotIdentifier||
AWS::Redshift::UsageLimit||ClusterIdentifier FeatureType LimitType Period||
AWS::RedshiftServerless::ExpressConfiguration||||
AWS::RedshiftServerless::Namespace||NamespaceName Tags||NamespaceResourcePolicy
AWS::RedshiftServerless::Snapshot||NamespaceName SnapshotName Tags Tags.*.Key Tags.*.Value||
AWS::RedshiftServerless::Workgroup||NamespaceName WorkgroupName||
AWS::RefactorSpaces::Application||ApiGatewayProxy EnvironmentIdentifier Name ProxyType VpcId||
AWS::RefactorSpaces::Environment||Description Name NetworkFabricType||
AWS::RefactorSpaces::Route||ApplicationIdentifier EnvironmentIdentifier RouteType ServiceIdentifier||
AWS::RefactorSpaces::Service||ApplicationIdentifier Description EndpointType EnvironmentIdentifier LambdaEndpoint Name UrlEndpoint VpcId||
AWS::Rekognition::Collection||CollectionId||
AWS::Rekognition::Dataset||DatasetType ProjectArn||
AWS::Rekognition::Project||ProjectName||
AWS::Rekognition::StreamProcessor||BoundingBoxRegionsOfInterest ConnectedHomeSettings DataSharingPreference FaceSearchSettings KinesisDataStream KinesisVideoStream KmsKeyId Name NotificationChannel PolygonRegionsOfInterest RoleArn S3Destination||
AWS::ResilienceHub::App||Name||
AWS::ResilienceHub::ResiliencyPolicy||||
AWS::ResilienceHubV2::Policy||KmsKeyId Name||
AWS::ResilienceHubV2::ServiceFunction||ServiceArn||
AWS::ResilienceHubV2::Service||KmsKeyId Name Regions||
AWS::ResilienceHubV2::System||KmsKeyId Name||
AWS::ResilienceHubV2::UserJourney||Name SystemIdentifier||
AWS::ResourceExplorer2::DefaultViewAssociation||||
AWS::ResourceExplorer2::Index||||
AWS::ResourceExplorer2::View||Scope ViewName||
AWS::ResourceGroups::Group||Name||
AWS::ResourceGroups::TagSyncTask||Group RoleArn TagKey TagValue||
AWS::RoboMaker::Fleet||Name||
AWS::RoboMaker::RobotApplicationVersion||Application CurrentRevisionId||
AWS::RoboMaker::RobotApplication||Name||
AWS::RoboMaker::Robot||Architecture Fleet GreengrassGroupId Name||
AWS::RoboMaker::SimulationApplicationVersion||Application CurrentRevisionId||
AWS::RoboMaker::SimulationApplication||Name||
AWS::RolesAnywhere::CRL||||
AWS::RolesAnywhere::Profile||RequireInstanceProperties||ManagedPolicyArns
AWS::RolesAnywhere::TrustAnchor||||
AWS::Route53::CidrCollection||Name||
AWS::Route53::DNSSEC||HostedZoneId||
AWS::Route53::DelegationSet||||
AWS::Route53::HealthCheckSource||HealthCheckSourceConfig||
AWS::Route53::HealthCheck||||
AWS::Route53::HostedZone||DelegationSetId Name||
AWS::Route53::KeySigningKey||HostedZoneId KeyManagementServiceArn Name||
AWS::Route53::QueryLoggingConfig||CloudWatchLogsLogGroupArn HostedZoneId||
AWS::Route53::RecordSetGroup||HostedZoneId HostedZoneName||
AWS::Route53::RecordSetProtection||Comment HostedZoneId RecordName RecordType||
AWS::Route53::RecordSet||HostedZoneId HostedZoneName Name||
AWS::Route53::TrafficPolicyInstance||HostedZoneId Name||
AWS::Route53::TrafficPolicy||Document Name||
AWS::Route53GlobalResolver::AccessSource||ClientToken CoreNetworkEndpointId DnsViewId Segment||
AWS::Route53GlobalResolver::AccessToken||ClientToken DnsViewId ExpiresAt||
AWS::Route53GlobalResolver::CoreNetworkEndpoint||ClientToken CoreNetworkArn GlobalResolverId||
AWS::Route53GlobalResolver::DnsView||ClientToken GlobalResolverId||
AWS::Route53GlobalResolver::FirewallDomainList||ClientToken Description GlobalResolverId Name||
AWS::Route53GlobalResolver::FirewallRule||ClientToken DnsViewId FirewallDomainListId QType||
AWS::Route53GlobalResolver::GlobalResolver||ClientToken||
AWS::Route53GlobalResolver::HostedZoneAssociation||HostedZoneId ResourceArn||
AWS::Route53Profiles::ProfileAssociation||Name ProfileId ResourceId||
AWS::Route53Profiles::ProfileResourceAssociation||Name ProfileId ResourceArn||
AWS::Route53Profiles::Profile||Name||
AWS::Route53RecoveryControl::Cluster||Name Tags||
AWS::Route53RecoveryControl::ControlPanel||ClusterArn Tags||
AWS::Route53RecoveryControl::RoutingControl||ClusterArn ControlPanelArn||
AWS::Route53RecoveryControl::SafetyRule||ControlPanelArn RuleConfig Tags||
AWS::Route53RecoveryReadiness::Cell||CellName||
AWS::Route53RecoveryReadiness::ReadinessCheck||ReadinessCheckName||
AWS::Route53RecoveryReadiness::RecoveryGroup||RecoveryGroupName||
AWS::Route53RecoveryReadiness::ResourceSet||ResourceSetName ResourceSetType||
AWS::Route53Resolver::FirewallConfig||ResourceId||
AWS::Route53Resolver::FirewallDomainList||Name||
AWS::Route53Resolver::FirewallRuleGroupAssociation||FirewallRuleGroupId VpcId||
AWS::Route53Resolver::FirewallRuleGroup||Name||
AWS::Route53Resolver::OutpostResolver||OutpostArn||
AWS::Route53Resolver::ResolverConfig||AutodefinedReverseFlag ResourceId||
AWS::Route53Resolver::ResolverDNSSECConfig||ResourceId||
AWS::Route53Resolver::ResolverEndpoint||Direction OutpostArn PreferredInstanceType SecurityGroupIds||
AWS::Route53Resolver::ResolverQueryLoggingConfigAssociation||ResolverQueryLogConfigId ResourceId||
AWS::Route53Resolver::ResolverQueryLoggingConfig||DestinationArn Name Tags||
AWS::Route53Resolver::ResolverRuleAssociation||Name ResolverRuleId VPCId||
AWS::Route53Resolver::ResolverRule||RuleType|DomainName|
AWS::S3::AccessGrantsInstance||Tags||
AWS::S3::AccessGrantsLocation||Tags||
AWS::S3::AccessGrant||S3PrefixType Tags||
AWS::S3::AccessPoint||Bucket BucketAccountId Name VpcConfiguration||Policy
AWS::S3::BucketPolicy|permissions|Bucket||
AWS::S3::Bucket|data|BucketName BucketNamePrefix BucketNamespace ObjectLockEnabled||
AWS::S3::MultiRegionAccessPointPolicy|permissions|MrapName||
AWS::S3::MultiRegionAccessPoint||Name PublicAccessBlockConfiguration Regions||
AWS::S3::StorageLensGroup||Name||
AWS::S3::StorageLens||||
AWS::S3Express::AccessPoint||Bucket BucketAccountId Name VpcConfiguration||Policy
AWS::S3Express::BucketPolicy|permissions|Bucket||
AWS::S3Express::DirectoryBucket||BucketName DataRedundancy LocationName||
AWS::S3Files::AccessPoint||ClientToken FileSystemId PosixUser RootDirectory||
AWS::S3Files::FileSystemPolicy|permissions|FileSystemId||
AWS::S3Files::FileSystem||AcceptBucketWarning Bucket ClientToken KmsKeyId Prefix RoleArn||
AWS::S3Files::MountTarget||FileSystemId IpAddressType Ipv4Address Ipv6Address SubnetId||
AWS::S3ObjectLambda::AccessPointPolicy|permissions|ObjectLambdaAccessPoint||
AWS::S3ObjectLambda::AccessPoint||Name||
AWS::S3Outposts::AccessPoint||Bucket Name VpcConfiguration||Policy
AWS::S3Outposts::BucketPolicy|permissions|Bucket||
AWS::S3Outposts::Bucket||BucketName OutpostId||
AWS::S3Outposts::Endpoint||AccessType CustomerOwnedIpv4Pool OutpostId SecurityGroupId SubnetId||
AWS::S3Tables::Namespace||Namespace TableBucketARN||
AWS::S3Tables::StorageLens||StorageLensConfigurationId||
AWS::S3Tables::TableBucketPolicy|permissions|TableBucketARN||
AWS::S3Tables::TableBucket||TableBucketName||
AWS::S3Tables::TablePolicy|permissions|TableARN||
AWS::S3Tables::Table||IcebergMetadata OpenTableFormat StorageClassConfiguration TableBucketARN WithoutMetadata||
AWS::S3Vectors::Index||DataType Dimension DistanceMetric EncryptionConfiguration IndexName VectorBucketArn VectorBucketName||
AWS::S3Vectors::VectorBucketPolicy|permissions|VectorBucketArn VectorBucketName||
AWS::S3Vectors::VectorBucket||EncryptionConfiguration VectorBucketName||
AWS::SCN::DataIntegrationFlow||InstanceId Name||
AWS::SCN::Dataset||InstanceId Name Namespace PartitionSpec Schema||
AWS::SCN::Instance||WebAppDnsDomain||
AWS::SCN::Namespace||InstanceId Name||
AWS::SDB::Domain|data|||
AWS::SES::ConfigurationSetEventDestination||ConfigurationSetName||
AWS::SES::ConfigurationSet||Name||
AWS::SES::ContactList||ContactListName||
AWS::SES::CustomVerificationEmailTemplate||TemplateName||
AWS::SES::DedicatedIpPool||PoolName|ScalingMode|
AWS::SES::EmailIdentityCertificate||CertificateArn EmailIdentity FromAddress||
AWS::SES::EmailIdentity||EmailIdentity||
AWS::SES::MailManagerAddonInstance||AddonSubscriptionId||
AWS::SES::MailManagerAddonSubscription||AddonName||
AWS::SES::MailManagerAddressList||AddressListName||
AWS::SES::MailManagerArchive||KmsKeyArn||
AWS::SES::MailManagerIngressPoint||NetworkConfiguration Type||
AWS::SES::MailManagerRelay||||
AWS::SES::MailManagerRuleSet||||
AWS::SES::MailManagerTrafficPolicy||||
AWS::SES::MultiRegionEndpoint||Details EndpointName||
AWS::SES::ReceiptFilter||Filter||
AWS::SES::ReceiptRuleSet||RuleSetName||
AWS::SES::ReceiptRule||RuleSetName||
AWS::SES::Template||||
AWS::SES::Tenant||TenantName||
AWS::SES::VdmAttributes||||
AWS::SMSVOICE::ConfigurationSet||ConfigurationSetName||
AWS::SMSVOICE::NotifyConfiguration||DisplayName UseCase||
AWS::SMSVOICE::OptOutList||OptOutListName||
AWS::SMSVOICE::PhoneNumber||IsoCountryCode NumberCapabilities NumberType||
AWS::SMSVOICE::Pool||||
AWS::SMSVOICE::ProtectConfiguration||||
AWS::SMSVOICE::RcsAgent||||
AWS::SMSVOICE::RegistrationAttachment||AttachmentBody AttachmentUrl||
AWS::SMSVOICE::Registration||RegistrationType||
AWS::SMSVOICE::ResourcePolicy|permissions|ResourceArn||
AWS::SMSVOICE::SenderId||IsoCountryCode SenderId||
AWS::SMSVOICE::VerifiedDestinationNumber||DestinationPhoneNumber||
AWS::SNS::Subscription||Endpoint Protocol TopicArn||RedrivePolicy ReplayPolicy
AWS::SNS::TopicInlinePolicy|permissions|TopicArn||
AWS::SNS::TopicPolicy|permissions|||
AWS::SNS::Topic||FifoTopic TopicName||ArchivePolicy DataProtectionPolicy
AWS::SQS::QueueInlinePolicy|permissions|Queue||
AWS::SQS::QueuePolicy|permissions|||
AWS::SQS::Queue|data|FifoQueue QueueName||RedriveAllowPolicy
AWS::SSM::Association||InstanceId||
AWS::SSM::CloudConnector||ConfigConnectorArn RoleArn||
AWS::SSM::DefaultHostManagementConfiguration||||
AWS::SSM::Document||DocumentType Name|Attachments Content DocumentFormat Requires TargetType VersionName|
AWS::SSM::MaintenanceWindowTarget||WindowId||
AWS::SSM::MaintenanceWindowTask||TaskType WindowId||
AWS::SSM::MaintenanceWindow||||
AWS::SSM::OpsItem||Source||
AWS::SSM::Parameter||Name||
AWS::SSM::PatchBaseline||OperatingSystem||
AWS::SSM::ResourceDataSync||BucketName BucketPrefix BucketRegion KMSKeyArn S3Destination SyncFormat SyncName SyncType||
AWS::SSM::ResourcePolicy|permissions|ResourceArn||
AWS::SSM::ServiceSetting||SettingId||
AWS::SSMContacts::ContactChannel||ChannelType ContactId||
AWS::SSMContacts::Contact||Alias Type||
AWS::SSMContacts::Plan||ContactId||
AWS::SSMContacts::Rotation||||
AWS::SSMGuiConnect::Preferences||||
AWS::SSMIncidents::ReplicationSet||||
AWS::SSMIncidents::ResponsePlan||Name||
AWS::SSMQuickSetup::ConfigurationManager||||
AWS::SSMQuickSetup::LifecycleAutomation||ResourceKey||
AWS::SSO::ApplicationAssignment||ApplicationArn PrincipalId PrincipalType||
AWS::SSO::Application||ApplicationProviderArn InstanceArn||
AWS::SSO::Assignment|permissions|InstanceArn PermissionSetArn PrincipalId PrincipalType TargetId TargetType||
AWS::SSO::InstanceAccessControlAttributeConfiguration|permissions|InstanceArn||
AWS::SSO::Instance||||
AWS::SSO::PermissionSet|permissions|InstanceArn Name||InlinePolicy ManagedPolicies
AWS::SSO::TrustedTokenIssuer||InstanceArn TrustedTokenIssuerType||
AWS::SageMaker::AIWorkloadConfig||AIWorkloadConfigName AIWorkloadConfigs DatasetConfig||
AWS::SageMaker::Action||ActionName ActionType MetadataProperties Source||
AWS::SageMaker::Algorithm||AlgorithmDescription AlgorithmName CertifyForMarketplace InferenceSpecification TrainingSpecification||
AWS::SageMaker::AppImageConfig||AppImageConfigName Tags||
AWS::SageMaker::App||AppName AppType DomainId ResourceSpec Tags UserProfileName||
AWS::SageMaker::Artifact||ArtifactType MetadataProperties Source||
AWS::SageMaker::ClusterSchedulerConfig||ClusterArn Name||
AWS::SageMaker::Cluster||ClusterName VpcConfig||
AWS::SageMaker::CodeRepository||CodeRepositoryName||
AWS::SageMaker::ComputeQuota||ClusterArn Name||
AWS::SageMaker::Context||ContextName ContextType Source||
AWS::SageMaker::DataQualityJobDefinition||DataQualityAppSpecification DataQualityBaselineConfig DataQualityJobInput DataQualityJobOutputConfig EndpointName JobDefinitionName JobResources NetworkConfig RoleArn StoppingCondition Tags||
AWS::SageMaker::DeviceFleet||DeviceFleetName||
AWS::SageMaker::Device||||
AWS::SageMaker::Domain||AppNetworkAccessType AuthMode DomainName KmsKeyId SubnetIds Tags VpcId||
AWS::SageMaker::EndpointConfig||AsyncInferenceConfig CrossRegionTrafficConfig DataCaptureConfig EnableNetworkIsolation EndpointConfigName ExecutionRoleArn ExplainerConfig KmsKeyId MetricsConfig ProductionVariants ShadowProductionVariants VpcConfig||
AWS::SageMaker::EndpointPolicy|permissions|EndpointArn||
AWS::SageMaker::Endpoint||EndpointName||
AWS::SageMaker::ExperimentTrialComponent||MetadataProperties TrialComponentName||
AWS::SageMaker::Experiment||ExperimentName||
AWS::SageMaker::Extension||ClusterArn ExtensionName||
AWS::SageMaker::FeatureGroup||Description EventTimeFeatureName FeatureGroupName OfflineStoreConfig OnlineStoreConfig RecordIdentifierFeatureName RoleArn Tags||
AWS::SageMaker::Hub||HubName S3StorageConfig||
AWS::SageMaker::HumanTaskUi||HumanTaskUiName UiTemplate||
AWS::SageMaker::ImageVersion||BaseImage ImageName||
AWS::SageMaker::Image||ImageName||
AWS::SageMaker::InferenceComponent||||
AWS::SageMaker::InferenceExperiment||EndpointName KmsKey Name RoleArn Type||
AWS::SageMaker::InferenceRouter||InferenceRouterName||
AWS::SageMaker::MlflowApp||Name RoleArn||
AWS::SageMaker::MlflowTrackingServer||TrackingServerName||
AWS::SageMaker::ModelBiasJobDefinition||EndpointName JobDefinitionName JobResources ModelBiasAppSpecification ModelBiasBaselineConfig ModelBiasJobInput ModelBiasJobOutputConfig NetworkConfig RoleArn StoppingCondition Tags||
AWS::SageMaker::ModelCard||ModelCardName SecurityConfig||
AWS::SageMaker::ModelExplainabilityJobDefinition||EndpointName JobDefinitionName JobResources ModelExplainabilityAppSpecification ModelExplainabilityBaselineConfig ModelExplainabilityJobInput ModelExplainabilityJobOutputConfig NetworkConfig RoleArn StoppingCondition Tags||
AWS::SageMaker::ModelPackageGroup||ModelPackageGroupDescription ModelPackageGroupName||ModelPackageGroupPolicy
AWS::SageMaker::ModelPackage||ClientToken Domain DriftCheckBaselines InferenceSpecification MetadataProperties ModelMetrics ModelPackageDescription ModelPackageGroupName SamplePayloadUrl SecurityConfig SourceAlgorithmSpecification Task ValidationSpecification||
AWS::SageMaker::ModelQualityJobDefinition||EndpointName JobDefinitionName JobResources ModelQualityAppSpecification ModelQualityBaselineConfig ModelQualityJobInput ModelQualityJobOutputConfig NetworkConfig RoleArn StoppingCondition Tags||
AWS::SageMaker::Model||Containers EnableNetworkIsolation ExecutionRoleArn InferenceExecutionConfig ModelName PrimaryContainer VpcConfig||
AWS::SageMaker::MonitoringSchedule||MonitoringScheduleName||
AWS::SageMaker::NotebookInstanceLifecycleConfig||NotebookInstanceLifecycleConfigName||
AWS::SageMaker::NotebookInstance||DirectInternetAccess KmsKeyId NotebookInstanceName PlatformIdentifier SecurityGroupIds SubnetId||
AWS::SageMaker::PartnerApp||AuthType ExecutionRoleArn KmsKeyId Name Type||
AWS::SageMaker::Pipeline||PipelineName||
AWS::SageMaker::ProcessingJob||AppSpecification Environment ExperimentConfig NetworkConfig ProcessingInputs ProcessingJobName ProcessingOutputConfig ProcessingResources RoleArn StoppingCondition Tags||
AWS::SageMaker::Project||ProjectDescription ProjectName ServiceCatalogProvisioningDetails Tags TemplateProviderDetails||
AWS::SageMaker::Space||DomainId OwnershipSettings SpaceName SpaceSharingSettings||
AWS::SageMaker::StudioLifecycleConfig||StudioLifecycleConfigAppType StudioLifecycleConfigContent StudioLifecycleConfigName Tags||
AWS::SageMaker::TrialComponent||MetadataProperties TrialComponentName||
AWS::SageMaker::UserProfile||DomainId SingleSignOnUserIdentifier SingleSignOnUserValue Tags UserProfileName||
AWS::SageMaker::Workforce||CognitoConfig WorkforceName||
AWS::SageMaker::Workteam||WorkforceName WorkteamName||
AWS::Scheduler::ScheduleGroup||Name||
AWS::Scheduler::Schedule||Name||
AWS::SecretsManager::ResourcePolicy|permissions|SecretId||
AWS::SecretsManager::RotationSchedule||SecretId||
AWS::SecretsManager::SecretTargetAttachment||SecretId||
AWS::SecretsManager::Secret|data|Name||
AWS::SecurityAgent::AgentSpace||KmsKeyId||
AWS::SecurityAgent::Application||IdCConfiguration||
AWS::SecurityAgent::Artifact||AgentSpaceId ArtifactContent ArtifactType FileName||
AWS::SecurityAgent::Integration||DisplayName KmsKeyId PrivateConnectionName Provider ProviderInput||
AWS::SecurityAgent::Pentest||AgentSpaceId||
AWS::SecurityAgent::PrivateConnection||Mode PrivateConnectionName||
AWS::SecurityAgent::SecurityRequirementPack||KmsKeyId||
AWS::SecurityAgent::TargetDomain||TargetDomainName||
AWS::SecurityHub::ActionTarget||Id||
AWS::SecurityHub::AggregatorV2||||
AWS::SecurityHub::AutomationRuleV2||||
AWS::SecurityHub::AutomationRule||||
AWS::SecurityHub::ConfigurationPolicy||||
AWS::SecurityHub::ConnectorV2||KmsKeyArn Name||
AWS::SecurityHub::Connector||Name||
AWS::SecurityHub::DelegatedAdmin||AdminAccountId||
AWS::SecurityHub::FindingAggregator||||
AWS::SecurityHub::HubV2||||
AWS::SecurityHub::Hub||||
AWS::SecurityHub::Insight||||
AWS::SecurityHub::OrganizationConfiguration||||
AWS::SecurityHub::PolicyAssociation||TargetId TargetType||
AWS::SecurityHub::ProductSubscription||ProductArn||
AWS::SecurityHub::SecurityControl||SecurityControlId||
AWS::SecurityHub::Standard||StandardsArn||
AWS::SecurityLake::AwsLogSource||DataLakeArn SourceName SourceVersion||
AWS::SecurityLake::DataLake||||
AWS::SecurityLake::SubscriberNotification||SubscriberArn||
AWS::SecurityLake::Subscriber||DataLakeArn||
AWS::Serverless::Api||AccessLogSetting AlwaysDeploy Auth BinaryMediaTypes CacheClusterEnabled CacheClusterSize CanarySetting Cors DefinitionBody DefinitionUri Description DisableExecuteApiEndpoint Domain EndpointConfiguration GatewayResponses MethodSettings MinimumCompressionSize Models Name OpenApiVersion StageName Tags TracingEnabled Variables||
AWS::Serverless::Application||Location NotificationArns Parameters Tags TimeoutInMinutes||
AWS::Serverless::Function||Architectures AssumeRolePolicyDocument AutoPublishAlias AutoPublishCodeSha256 CodeSigningConfigArn CodeUri DeadLetterQueue DeploymentPreference Description Environment EphemeralStorage EventInvokeConfig Events FileSystemConfigs FunctionName FunctionUrlConfig Handler ImageConfig ImageUri InlineCode KmsKeyArn Layers MemorySize PackageType PermissionsBoundary Policies ProvisionedConcurrencyConfig ReservedConcurrentExecutions Role Runtime Tags Timeout Tracing VersionDescription VpcConfig||AssumeRolePolicyDocument
AWS::Serverless::HttpApi||AccessLogSetting Auth CorsConfiguration DefaultRouteSettings DefinitionBody DefinitionUri Description DisableExecuteApiEndpoint Domain FailOnWarnings RouteSettings StageName StageVariables Tags||
AWS::Serverless::LayerVersion||CompatibleRuntimes ContentUri Description LayerName LicenseInfo RetentionPolicy||
AWS::Serverless::SimpleTable||PrimaryKey ProvisionedThroughput SSESpecification TableName Tags||
AWS::Serverless::StateMachine||Definition DefinitionSubstitutions DefinitionUri Events Logging Name PermissionsBoundaries Policies Role Tags Tracing Type||
AWS::ServerlessRepo::Application||LicenseBody Name SemanticVersion SourceCodeUrl SpdxLicenseId TemplateBody||
AWS::ServiceCatalog::AcceptedPortfolioShare||AcceptLanguage PortfolioId||
AWS::ServiceCatalog::CloudFormationProduct||||
AWS::ServiceCatalog::CloudFormationProvisionedProduct||NotificationArns ProvisionedProductName||
AWS::ServiceCatalog::LaunchNotificationConstraint||PortfolioId ProductId||
AWS::ServiceCatalog::LaunchRoleConstraint||PortfolioId ProductId||
AWS::ServiceCatalog::LaunchTemplateConstraint||PortfolioId ProductId||
AWS::ServiceCatalog::PortfolioPrincipalAssociation||AcceptLanguage PortfolioId PrincipalARN PrincipalType||
AWS::ServiceCatalog::PortfolioProductAssociation||AcceptLanguage PortfolioId ProductId SourcePortfolioId||
AWS::ServiceCatalog::PortfolioShare||AcceptLanguage AccountId PortfolioId||
AWS::ServiceCatalog::Portfolio||||
AWS::ServiceCatalog::ResourceUpdateConstraint||PortfolioId ProductId||
AWS::ServiceCatalog::ServiceActionAssociation||ProductId ProvisioningArtifactId ServiceActionId||
AWS::ServiceCatalog::ServiceAction||||
AWS::ServiceCatalog::StackSetConstraint||PortfolioId ProductId||
AWS::ServiceCatalog::TagOptionAssociation||ResourceId TagOptionId||
AWS::ServiceCatalog::TagOption||Key Value||
AWS::ServiceCatalogAppRegistry::Application||||
AWS::ServiceCatalogAppRegistry::AttributeGroupAssociation||Application AttributeGroup||
AWS::ServiceCatalogAppRegistry::AttributeGroup||||
AWS::ServiceCatalogAppRegistry::ResourceAssociation||Application Resource ResourceType||
AWS::ServiceDiscovery::HttpNamespace||Name||
AWS::ServiceDiscovery::Instance||InstanceId ServiceId||
AWS::ServiceDiscovery::PrivateDnsNamespace||Name Vpc||
AWS::ServiceDiscovery::PublicDnsNamespace||Name||
AWS::ServiceDiscovery::Service||HealthCheckCustomConfig Name NamespaceId Type||
AWS::Shield::DRTAccess||||
AWS::Shield::ProactiveEngagement||||
AWS::Shield::ProtectionGroup||ProtectionGroupId||
AWS::Shield::Protection||Name ResourceArn||
AWS::Signer::ProfilePermission||Action Principal ProfileName ProfileVersion StatementId||
AWS::Signer::SigningProfile||PlatformId ProfileName SignatureValidityPeriod||
AWS::SimSpaceWeaver::Simulation||MaximumDuration Name RoleArn SchemaS3Location SnapshotS3Location||
AWS::StepFunctions::Activity||EncryptionConfiguration Name||
AWS::StepFunctions::StateMachineAlias||Name||
AWS::StepFunctions::StateMachineVersion||Description StateMachineArn StateMachineRevisionId||
AWS::StepFunctions::StateMachine||StateMachineName StateMachineType||
AWS::StorageGateway::NFSFileShare||BucketRegion GatewayARN LocationARN Role VPCEndpointDNSName||
AWS::StorageGateway::SMBFileShare||Authentication BucketRegion GatewayARN LocationARN Role VPCEndpointDNSName||
AWS::StorageGateway::TapePool||PoolName RetentionLockTimeInDays RetentionLockType StorageClass||
AWS::StorageGateway::Tape||GatewayARN KMSEncrypted KMSKey PoolId TapeBarcode TapeSizeInBytes Worm||
AWS::StorageGateway::Volume||GatewayARN KMSEncrypted KMSKey NetworkInterfaceId SnapshotId SourceVolumeARN TargetName VolumeSizeInBytes||
AWS::SupportApp::AccountAlias||||
AWS::SupportApp::SlackChannelConfiguration||ChannelId TeamId||
AWS::SupportApp::SlackWorkspaceConfiguration||TeamId||
AWS::SupportAuthZ::SupportPermit||Description Name Permit SigningKeyInfo SupportCaseDisplayId||
AWS::Synthetics::Canary||Name||
AWS::Synthetics::Group||Name||
AWS::SystemsManagerSAP::Application||ComponentsInfo Credentials DatabaseArn Instances SapInstanceNumber Sid||
AWS::Textract::Adapter||FeatureTypes||
AWS::Timestream::Database||DatabaseName||
AWS::Timestream::InfluxDBBackup||DbResourceId Name RetentionDays||
AWS::Timestream::InfluxDBCluster||AllocatedStorage Bucket DbStorageType DeploymentType KmsKeyId Name NetworkType Organization Password PubliclyAccessible Username VpcSecurityGroupIds VpcSubnetIds||
AWS::Timestream::InfluxDBInstance||Bucket KmsKeyId Name NetworkType Organization Password PubliclyAccessible Username VpcSecurityGroupIds VpcSubnetIds||
AWS::Timestream::ScheduledQuery||ClientToken ErrorReportConfiguration KmsKeyId NotificationConfiguration QueryString ScheduleConfiguration ScheduledQueryExecutionRoleArn ScheduledQueryName TargetConfiguration||
AWS::Timestream::Table||DatabaseName TableName||
AWS::Transcribe::CallAnalyticsCategory||CategoryName InputType||
AWS::Transcribe::MedicalVocabulary||LanguageCode VocabularyName||
AWS::Transcribe::VocabularyFilter||LanguageCode VocabularyFilterName||
AWS::Transcribe::Vocabulary||LanguageCode VocabularyName||
AWS::Transfer::Agreement||ServerId||
AWS::Transfer::Certificate||Certificate CertificateChain PrivateKey||
AWS::Transfer::Connector||||
AWS::Transfer::HostKey||HostKeyBody ServerId||
AWS::Transfer::Profile||ProfileType||
AWS::Transfer::Server||Domain IdentityProviderType||
AWS::Transfer::User||ServerId UserName||
AWS::Transfer::WebApp||WebAppEndpointPolicy||
AWS::Transfer::Workflow||Description OnExceptionSteps Steps StructuredLogDestinations||
AWS::Translate::ParallelData||Description EncryptionKey Name||
AWS::Translate::Terminology||EncryptionKey Name||
AWS::UXC::AccountCustomization||||
AWS::VerifiedPermissions::IdentitySource||PolicyStoreId||
AWS::VerifiedPermissions::PolicyStoreAlias||AliasName PolicyStoreId||
AWS::VerifiedPermissions::PolicyStore||||
AWS::VerifiedPermissions::PolicyTemplate||PolicyStoreId||
AWS::VerifiedPermissions::Policy||PolicyStoreId||
AWS::VoiceID::Domain||||
AWS::VpcLattice::AccessLogSubscription||ResourceIdentifier||
AWS::VpcLattice::AuthPolicy|permissions|ResourceIdentifier||
AWS::VpcLattice::DomainVerification||DomainName||
AWS::VpcLattice::Listener||Name Port Protocol ServiceIdentifier||
AWS::VpcLattice::ResourceConfiguration||CustomDomainName DomainVerificationId GroupDomain ProtocolType ResourceConfigurationAuthType ResourceConfigurationType ResourceGatewayId||
AWS::VpcLattice::ResourceGateway||IpAddressType Name SubnetIds VpcIdentifier||
AWS::VpcLattice::ResourcePolicy|permissions|ResourceArn||
AWS::VpcLattice::Rule||ListenerIdentifier Name ServiceIdentifier||
AWS::VpcLattice::ServiceNetworkResourceAssociation||PrivateDnsEnabled ResourceConfigurationId ServiceNetworkId||
AWS::VpcLattice::ServiceNetworkServiceAssociation||ServiceIdentifier ServiceNetworkIdentifier||
AWS::VpcLattice::ServiceNetworkVpcAssociation||ServiceNetworkIdentifier VpcIdentifier||
AWS::VpcLattice::ServiceNetwork||Name SharingConfig||
AWS::VpcLattice::Service||CustomDomainName Name||
AWS::VpcLattice::TargetGroup||Name Type||
AWS::WAF::ByteMatchSet||Name||
AWS::WAF::IPSet||Name||
AWS::WAF::Rule||MetricName Name||
AWS::WAF::SizeConstraintSet||Name||
AWS::WAF::SqlInjectionMatchSet||Name||
AWS::WAF::WebACL||MetricName Name||
AWS::WAF::XssMatchSet||Name||
AWS::WAFRegional::ByteMatchSet||Name||
AWS::WAFRegional::GeoMatchSet||Name||
AWS::WAFRegional::IPSet||Name||
AWS::WAFRegional::RateBasedRule||MetricName Name RateKey||
AWS::WAFRegional::RegexPatternSet||Name||
AWS::WAFRegional::Rule||MetricName Name||
AWS::WAFRegional::SizeConstraintSet||Name||
AWS::WAFRegional::SqlInjectionMatchSet||Name||
AWS::WAFRegional::WebACLAssociation||ResourceArn WebACLId||
AWS::WAFRegional::WebACL||MetricName Name||
AWS::WAFRegional::XssMatchSet||Name||
AWS::WAFv2::IPSet||Name Scope||
AWS::WAFv2::LoggingConfiguration||ResourceArn||
AWS::WAFv2::RegexPatternSet||Name Scope||
AWS::WAFv2::RuleGroup||Name Scope||
AWS::WAFv2::WebACLAssociation||ResourceArn WebACLArn||
AWS::WAFv2::WebACL||Name Scope||
AWS::WellArchitected::AgentContext||ContextType ProfileArn||
AWS::WellArchitected::AgentGoal||ProfileArn||
AWS::WellArchitected::AgentOrganizationalProfile||Name||
AWS::WellArchitected::AgentProfilePolicy||ProfileArn||
AWS::WellArchitected::AgentProfile||Name||
AWS::WellArchitected::Lens||JSONString LensVersion||
AWS::WellArchitected::Profile||ProfileName||
AWS::WellArchitected::ReviewTemplate||Lenses||
AWS::WellArchitected::Workload||Lenses ProfileArns||
AWS::Wickr::Network||AccessLevel||
AWS::Wisdom::AIAgentVersion||AIAgentId AssistantId ModifiedTimeSeconds||
AWS::Wisdom::AIAgent||AssistantId Name Tags Type||
AWS::Wisdom::AIGuardrailVersion||AIGuardrailId AssistantId ModifiedTimeSeconds||
AWS::Wisdom::AIGuardrail||AssistantId Name Tags||
AWS::Wisdom::AIPromptVersion||AIPromptId AssistantId ModifiedTimeSeconds||
AWS::Wisdom::AIPrompt||ApiFormat AssistantId Name TemplateType Type||
AWS::Wisdom::AssistantAssociation||AssistantId Association AssociationType Tags||
AWS::Wisdom::Assistant||Description Name ServerSideEncryptionConfiguration Tags Type||
AWS::Wisdom::ContentAssociation||Association AssociationType ContentId KnowledgeBaseId Tags||
AWS::Wisdom::Content||KnowledgeBaseId Name||
AWS::Wisdom::KnowledgeBase||Description KnowledgeBaseType Name ServerSideEncryptionConfiguration SourceConfiguration Tags||
AWS::Wisdom::MessageTemplateVersion||MessageTemplateArn||
AWS::Wisdom::MessageTemplate||ChannelSubtype KnowledgeBaseArn||
AWS::Wisdom::QuickResponse||KnowledgeBaseArn||
AWS::WorkSpaces::ConnectionAlias||ConnectionString Tags||
AWS::WorkSpaces::Directory||ActiveDirectoryConfig EnableSelfService IdcInstanceArn MicrosoftEntraConfig SubnetIds Tenancy UserIdentityType WorkspaceDirectoryDescription WorkspaceDirectoryName WorkspaceType||
AWS::WorkSpaces::WorkspaceIpGroup||GroupDesc GroupName||
AWS::WorkSpaces::WorkspacesPool||PoolName||
AWS::WorkSpaces::Workspace||DirectoryId UserName|BundleId RootVolumeEncryptionEnabled UserVolumeEncryptionEnabled VolumeEncryptionKey|
AWS::WorkSpacesThinClient::Environment||DesktopArn KmsKeyArn||
AWS::WorkSpacesWeb::BrowserSettings||AdditionalEncryptionContext CustomerManagedKey||
AWS::WorkSpacesWeb::DataProtectionSettings||AdditionalEncryptionContext CustomerManagedKey||
AWS::WorkSpacesWeb::IdentityProvider||PortalArn||
AWS::WorkSpacesWeb::IpAccessSettings||AdditionalEncryptionContext CustomerManagedKey||
AWS::WorkSpacesWeb::NetworkSettings||||
AWS::WorkSpacesWeb::Portal||AdditionalEncryptionContext CustomerManagedKey||
AWS::WorkSpacesWeb::SessionLogger||AdditionalEncryptionContext CustomerManagedKey||
AWS::WorkSpacesWeb::TrustStore||||
AWS::WorkSpacesWeb::UserAccessLoggingSettings||||
AWS::WorkSpacesWeb::UserSettings||AdditionalEncryptionContext CustomerManagedKey||
AWS::WorkspacesInstances::VolumeAssociation||Device VolumeId WorkspaceInstanceId||
AWS::WorkspacesInstances::Volume||AvailabilityZone Encrypted Iops KmsKeyId SizeInGB SnapshotId TagSpecifications Throughput VolumeType||
AWS::WorkspacesInstances::WorkspaceInstance||ManagedInstance||
AWS::XRay::Group||||
AWS::XRay::ResourcePolicy||PolicyName||
AWS::XRay::SamplingRule||||
AWS::XRay::TransactionSearchConfig||CloudWatchLogsConfiguration||
Alexa::ASK::Skill||VendorId||
`;
